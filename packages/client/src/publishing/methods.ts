import type { Operation } from '../context/operation.js'

export type PublishingMethods = Record<never, never>

export function publishingMethods(_operation: Operation): PublishingMethods {
  return {}
}
