import { hash } from 'node:crypto'

/** The first `digits` hex digits of a SHA-256. */
export function hashOf(content: string | Uint8Array, digits = 16): string {
  return hash('sha256', content).slice(0, digits)
}
