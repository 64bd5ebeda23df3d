import type { Operation } from '../context/operation.js'

export type CatchupMethods = Record<never, never>

export function catchupMethods(_operation: Operation): CatchupMethods {
  return {}
}
