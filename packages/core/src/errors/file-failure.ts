import { CollabError, type ErrorCode, messageOf } from './collab-error.js'

type Explanation = [code: ErrorCode, cause: string, remedy: string]

const FULL: Explanation = ['disk-full', 'the disk is full', 'Free some space and try again.']
const DENIED: Explanation = ['read-only', 'permission was denied', 'Check its permissions and try again.']
const EXPLANATIONS: Record<string, Explanation> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ['read-only', 'the folder is read-only', 'Mount it for writing and try again.'],
  ENOENT: ['not-found', 'it does not exist', 'Check the path.'],
  EISDIR: ['invalid-input', 'it is a folder', 'Name a file.'],
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** Undefined if what `read` opens is not there. Asking first would miss a file that goes in between. */
export function unlessAbsent<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined
    throw error
  }
}

/** Puts a file system's error into words. `attempt` completes "Could not …", as in `write /nas/x.md`. */
export function fileFailure(attempt: string, error: unknown): CollabError {
  if (error instanceof CollabError) return error
  const [code, cause, remedy] = EXPLANATIONS[systemCode(error) ?? ''] ?? [
    'io',
    messageOf(error),
    'Check that it can be reached, and try again.',
  ]
  return new CollabError(code, `Could not ${attempt}: ${cause}.`, remedy, { cause: error })
}
