import { setTimeout } from 'node:timers/promises'
import type { MessagePage, Subscription } from '@collab-blocks/core/internal/channel'
import { systemCode } from '@collab-blocks/core/internal/errors'

const MAX_BACK_OFF_MS = 3000

/** Ends early, and quietly, when the signal aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => {})
}

/** Whether the carrier may well be back in a while, with nobody changing a setting. */
function isOutage(error: unknown): boolean {
  return ['unreachable', 'root-missing', 'locked'].includes(systemCode(error) ?? '')
}

type Follow = (cursor: string | undefined, signal: AbortSignal) => AsyncIterable<MessagePage>

/** Follows a carrier across outages: each new attempt starts from the last page that was handed over. */
export function resuming(start: string | undefined, follow: Follow): Subscription {
  const stopping = new AbortController()
  return Object.assign(attempts(start, follow, stopping.signal), { stop: () => stopping.abort() })
}

async function* attempts(
  start: string | undefined,
  follow: Follow,
  signal: AbortSignal,
): AsyncGenerator<MessagePage> {
  let cursor = start
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const page of follow(cursor, signal)) {
        if (signal.aborted) return
        failures = 0
        cursor = page.cursor
        if (page.messages.length > 0) yield page
      }
    } catch (error) {
      if (!isOutage(error)) throw error
    }
    // Jittered, so that a server which comes back is not met by everyone at once.
    await pause(Math.min(MAX_BACK_OFF_MS, 100 * 2 ** failures) * (0.5 + Math.random() / 2), signal)
  }
}
