import { BYTES_PER_TOKEN, byteLength } from '@collab-blocks/core/internal/text'
import * as z from 'zod/mini'

export interface BudgetOptions {
  /** The most tokens that the result takes as text. Default: 2,000. At least 100. */
  budget?: number | undefined
}

export const budgetShape = {
  budget: z._default(z.int().check(z.gte(100)), 2000),
  limit: z.optional(z.int().check(z.positive())),
}

/** Returns a function that takes a text's room out of the budget, or says that it no longer fits. */
export function spender(tokens: number, reservedBytes: number): (text: string) => boolean {
  let left = tokens * BYTES_PER_TOKEN - reservedBytes
  return (text) => {
    const bytes = byteLength(text) + '\n'.length
    if (bytes > left) return false
    left -= bytes
    return true
  }
}
