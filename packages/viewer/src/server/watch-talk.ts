import type { Collab } from '@collab-blocks/client'
import type { Tell } from './audience.js'
import { explain, repeat } from './repeat.js'

const MESSAGES_SHOWN = 200

/**
 * Tells of messages and peers. A message that is pushed causes a read at once. Arrivals, claims and retractions are
 * not pushed, and show at the next regular read.
 */
export function watchTalk(collab: Collab, readMs: number, tell: Tell, signal: AbortSignal): Promise<unknown> {
  async function read(): Promise<void> {
    try {
      const { messages, hasEarlier, warnings } = await collab.read({ limit: MESSAGES_SHOWN })
      const { peers } = await collab.peers()
      tell('talk', { messages, hasEarlier, peers, problems: warnings })
    } catch (error) {
      tell('talk', { messages: [], hasEarlier: false, peers: [], problems: [explain(error)] })
    }
  }

  // A burst of messages costs the read that is running and one more.
  let reading = Promise.resolve()
  let isQueued = false
  function queueRead(): Promise<void> {
    if (isQueued) return reading
    isQueued = true
    reading = reading.then(() => {
      isQueued = false
      return signal.aborted ? undefined : read()
    })
    return reading
  }

  async function follow(): Promise<void> {
    for await (const _ of (await collab.follow({ limit: 1, signal })).messages) void queueRead()
  }

  return Promise.all([
    repeat(signal, () => queueRead().then(() => readMs)),
    // A read meets the same failure, and reports it.
    repeat(signal, () =>
      follow()
        .catch(queueRead)
        .then(() => readMs),
    ),
  ]).then(() => reading)
}
