import type { Operation } from '../context/operation.js'

export type MessageMethods = Record<never, never>

export function messageMethods(_operation: Operation): MessageMethods {
  return {}
}
