import type { Operation, Warned } from '../context/operation.js'
import type { DraftOptions, Material, MaterialOptions, Recorded, WriteOptions } from './steps.js'
import type { StandingSummary, SummaryOptions } from './summary.js'

/** Prose in two steps. `Subject` names the session or the workspace, which a ticket does too. */
export interface TwoSteps<Subject> {
  /** Checks a text and records it, or records an extract. A failed check is `check-failed`, and names each problem. */
  (options: Subject & (WriteOptions | DraftOptions)): Promise<Recorded & Warned>
  /** Hands out the material, a guide and a ticket. It changes nothing in the root. */
  (options?: Subject & MaterialOptions): Promise<Material & Warned>
}

export interface JourneyMethods {
  /** Summarises the blocks that no summary stands for. */
  compress: TwoSteps<{ session?: string | undefined }>
  /** Writes the final summary, and closes the session. */
  close: TwoSteps<{ session?: string | undefined }>
  /** Finds the patterns among a workspace's closed sessions. */
  reflect: TwoSteps<{ workspace?: string | undefined }>
  /** A session's current summary, or a workspace's patterns, in full. */
  summary(options?: SummaryOptions): Promise<StandingSummary & Warned>
}

export function journeyMethods(operation: Operation): JourneyMethods {
  return {
    compress: operation(async () => (await import('./summarise.js')).summarise('compress')),
    close: operation(async () => (await import('./summarise.js')).summarise('close')),
    reflect: operation(async () => (await import('./reflect.js')).reflect),
    summary: operation(async () => (await import('./summary.js')).summary),
    // The types cannot tell which step's result goes with which options.
  } as JourneyMethods
}
