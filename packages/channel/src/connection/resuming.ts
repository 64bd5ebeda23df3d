import { setTimeout } from 'node:timers/promises'
import type { MessagePage } from '@collab-blocks/core/internal/channel'
import { systemCode } from '@collab-blocks/core/internal/errors'

const MAX_BACK_OFF_MS = 3000

/** Ends early, and quietly, when the signal aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => {})
}

/** Whether the carrier may well be back in a while, with nobody changing a setting. */
export function isOutage(error: unknown): boolean {
  return ['unreachable', 'root-missing', 'locked'].includes(systemCode(error) ?? '')
}

/** Follows a carrier across outages: each new attempt starts from the last page that was handed over. */
export async function* resuming(
  start: string | undefined,
  signal: AbortSignal,
  follow: (cursor: string | undefined) => AsyncIterable<MessagePage>,
): AsyncGenerator<MessagePage> {
  let cursor = start
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const page of follow(cursor)) {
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
