import type { RootSync } from '@collab-blocks/channel'
import type { Context } from '../context/index.js'

/** One command asks for a pull several times, and one is enough. */
const FRESH_MS = 500

/** Puts the root carrier under the client's lock and sync rule. A live carrier never loads that code. */
export function clientSync(context: Context): RootSync {
  let pulledAt = Number.NEGATIVE_INFINITY
  let isReached = true
  return {
    async pull() {
      if (performance.now() - pulledAt < FRESH_MS) return isReached
      const { catchUpWithRemote } = await import('../root/sync.js')
      isReached = true
      // It warns exactly when it had to make do with the local copy.
      const warn = (message: string): void => {
        isReached = false
        context.warn(message)
      }
      await catchUpWithRemote({ ...context, warn })
      pulledAt = performance.now()
      return isReached
    },
    async write(note, change) {
      const { writeRoot } = await import('../root/write-root.js')
      const { sync } = await writeRoot(context, async (begin) => {
        begin(note, [])
        await change()
        return {}
      })
      return sync !== 'queued'
    },
  }
}
