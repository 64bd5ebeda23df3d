import { MAX_WILDCARDS, wildcardsIn } from '../board/covers.js'
import { CollabError } from '../errors/collab-error.js'
import { clip } from '../text/budget.js'
import { printable } from '../text/wording.js'

/** Checks a glob that is relative to its project and uses `/`. */
export function checkGlob(glob: string): string {
  const refuse = (problem: string, remedy: string): never => {
    throw new CollabError('invalid-input', `"${clip(printable(glob), 80)}" ${problem}.`, remedy)
  }
  if (/^(\/|[a-z]:|\.\.(\/|$))/i.test(glob)) {
    refuse('is outside the project', 'Name paths in the project, as in "src/api/**".')
  }
  if (wildcardsIn(glob) > MAX_WILDCARDS) {
    refuse(`has more than ${MAX_WILDCARDS} wildcards`, 'Claim several simpler globs.')
  }
  return glob
}
