import type { Operation } from '../context/operation.js'

export type GraphMethods = Record<never, never>

export function graphMethods(_operation: Operation): GraphMethods {
  return {}
}
