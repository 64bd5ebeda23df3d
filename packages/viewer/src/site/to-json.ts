import { printable } from '@collab-blocks/core/internal/text'

/** All that reaches the page passes here, and loses the characters that could make a line read backwards. */
export function toJson(document: unknown): string {
  return JSON.stringify(document, (_, value) => (typeof value === 'string' ? printable(value) : value))
}
