import { createHash } from 'node:crypto'

/** The first `digits` hex digits of a SHA-256. */
export function hashOf(content: string | Uint8Array, digits = 16): string {
  return createHash('sha256').update(content).digest('hex').slice(0, digits)
}
