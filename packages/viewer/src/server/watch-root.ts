import type { Context } from '@collab-blocks/client/internal/context'
import { catchUpWithRemote } from '@collab-blocks/client/internal/root'
import { explainFailure } from '@collab-blocks/core/internal/errors'
import type { LiveSource } from '../reading/live-source.js'
import type { Tell } from './audience.js'
import { repeat } from './repeat.js'

/** File servers and sync services send no reliable change events, so the root is looked at. */
const SCAN_MS = 1000
/** However large the root, looking at it takes about a tenth of the time at most. */
const REST_PER_WORK = 10

export interface RootWatch {
  source: LiveSource
  newContext(): Context
  pullMs: number
}

/** Pulls from the remote, if there is one, and tells of each change to the local copy. */
export function watchRoot(
  { source, newContext, pullMs }: RootWatch,
  tell: Tell,
  signal: AbortSignal,
): Promise<unknown> {
  const troubles = new Map<string, string | undefined>()
  async function attempt(name: string, task: () => Promise<string | undefined>): Promise<void> {
    troubles.set(name, await task().catch(explainFailure))
    tell('trouble', [...troubles.values()].find(Boolean) ?? null)
  }

  return Promise.all([
    repeat(signal, async () => {
      await attempt('pull', async () => {
        const context = newContext()
        await catchUpWithRemote(context)
        return [...context.warnings][0]
      })
      return pullMs
    }),
    repeat(signal, async () => {
      const start = performance.now()
      await attempt('scan', async () => void tell('revision', await source.revision()))
      return Math.max(SCAN_MS, REST_PER_WORK * (performance.now() - start))
    }),
  ])
}
