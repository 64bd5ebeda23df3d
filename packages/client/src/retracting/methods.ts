import type { Operation, Warned } from '../context/operation.js'
import type { RetractOptions, RetractResult } from './retract.js'

export interface RetractMethods {
  /** Withdraws your own block, summary or message. What is queued is not sent until it has gone. */
  retract(options: RetractOptions): Promise<RetractResult & Warned>
}

export function retractMethods(operation: Operation): RetractMethods {
  return { retract: operation(async () => (await import('./retract.js')).retract) }
}
