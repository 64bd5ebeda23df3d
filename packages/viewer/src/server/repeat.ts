import { setTimeout as sleep } from 'node:timers/promises'

/** Runs a round, which says for how many ms to rest, until the signal aborts. */
export async function repeat(signal: AbortSignal, round: () => Promise<number>): Promise<void> {
  while (!signal.aborted) {
    const rest = await round()
    // It rejects only when the signal aborts.
    await sleep(rest, undefined, { signal }).catch(() => {})
  }
}
