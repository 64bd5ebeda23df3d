import { CollabError } from '../errors/collab-error.js'
import { printable } from '../text/wording.js'

// Backslashes and drive letters count on every system, since one root serves them all.
const LEAVES_ROOT = /^[/\\]|^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)|\0/i

export function outsideRoot(path: string): CollabError {
  return new CollabError(
    'outside-root',
    `"${printable(path)}" leads outside the shared root.`,
    'Keep the file itself inside the root, not a link to it.',
  )
}

/** Refuses a path that leaves the root by its spelling alone. */
export function checkPath(path: string): void {
  if (LEAVES_ROOT.test(path)) throw outsideRoot(path)
}
