import type { Context } from '@collab-blocks/client/internal/context'
import { follow, peers, read } from '@collab-blocks/client/internal/messages'
import { explainFailure } from '@collab-blocks/core/internal/errors'
import type { Talk } from '../documents/documents.js'
import type { Tell } from './audience.js'
import { repeat } from './repeat.js'

const MESSAGES_SHOWN = 200
/** On the root, a read only looks at the local copy. On a hub or NATS it connects. */
const READ_MS = { local: 2000, connecting: 5000 }

export interface TalkWatch {
  newContext(): Context
  /** True on a hub or NATS. */
  isPushed: boolean
}

/**
 * Tells of messages and peers. A message that is pushed causes a read at once. Arrivals, claims and retractions show
 * at the next regular read.
 */
export async function watchTalk(
  { newContext, isPushed }: TalkWatch,
  tell: Tell,
  signal: AbortSignal,
): Promise<void> {
  // A burst of messages costs the read that is running and one more.
  let reading = Promise.resolve()
  let isQueued = false
  function queueRead(): Promise<void> {
    if (isQueued) return reading
    isQueued = true
    reading = reading.then(async () => {
      isQueued = false
      if (!signal.aborted) tell('talk', await readTalk(newContext))
    })
    return reading
  }

  async function readOnEachPush(): Promise<void> {
    for await (const _ of (await follow(newContext(), { limit: 1, signal })).messages) void queueRead()
  }

  const restMs = isPushed ? READ_MS.connecting : READ_MS.local
  // When following fails, a read meets the same failure, and reports it.
  const rounds = isPushed ? [queueRead, () => readOnEachPush().catch(queueRead)] : [queueRead]
  await Promise.all(rounds.map((round) => repeat(signal, () => round().then(() => restMs))))
  await reading
}

async function readTalk(newContext: () => Context): Promise<Talk> {
  try {
    const context = { ...newContext(), skipsPull: true }
    const { messages, hasEarlier } = await read(context, { limit: MESSAGES_SHOWN })
    return { messages, hasEarlier, peers: (await peers(context)).peers, problems: [...context.warnings] }
  } catch (error) {
    return { messages: [], hasEarlier: false, peers: [], problems: [explainFailure(error)] }
  }
}
