import type { Operation, Warned } from '../context/operation.js'
import type { CatchupOptions, CatchupResult } from './catchup.js'
import type { CatchupGetOptions, CatchupGetResult } from './get.js'
import type { CatchupTimelineOptions, CatchupTimelineResult } from './timeline.js'

export interface CatchupMethods {
  /** Tier 1: a line for each hit. A later question to the same object reads only the files that have changed. */
  catchup(options?: CatchupOptions): Promise<CatchupResult & Warned>
  /** Tier 2: gists, decisions, dead ends and questions, in order. */
  catchupTimeline(options?: CatchupTimelineOptions): Promise<CatchupTimelineResult & Warned>
  /** Tier 3: whole blocks, summaries, patterns and answers. */
  catchupGet(options: CatchupGetOptions): Promise<CatchupGetResult & Warned>
}

export function catchupMethods(operation: Operation): CatchupMethods {
  return {
    catchup: operation(async () => (await import('./catchup.js')).catchup),
    catchupTimeline: operation(async () => (await import('./timeline.js')).catchupTimeline),
    catchupGet: operation(async () => (await import('./get.js')).catchupGet),
  }
}
