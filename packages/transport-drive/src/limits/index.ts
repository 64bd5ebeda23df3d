import { CollabError } from '@collab-blocks/core'

/** A file is held in memory whole. This is also the most that GitHub accepts. */
const MAX_FILE_MB = 100

export function checkSize(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_MB * 1024 * 1024) return
  throw new CollabError(
    'too-large',
    `${path} is larger than ${MAX_FILE_MB} MB, the limit for a file in the shared root.`,
    'Keep it outside the root.',
  )
}
