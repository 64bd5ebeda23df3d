import { existsSync, readFileSync } from 'node:fs'
import { parseJson } from '@collab-blocks/core/internal/text'

/**
 * A file that one hook left for a later one. Only we write these, and building a zod schema would cost a hook most
 * of its time, so only the version is checked. A damaged note counts as absent.
 */
export function readNote<Note>(path: string): Note | undefined {
  const note = existsSync(path) ? Object(parseJson(readFileSync(path, 'utf8'))) : undefined
  return note?.v === 1 ? note : undefined
}
