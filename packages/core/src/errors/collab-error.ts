/** Stable names for what went wrong. Later versions may add codes, and never rename one. */
export type ErrorCode =
  | 'invalid-input'
  | 'invalid-name'
  | 'invalid-config'
  | 'not-configured'
  | 'already-configured'
  | 'no-identity'
  | 'no-session'
  | 'not-found'
  | 'ambiguous'
  | 'needs-choice'
  | 'not-yours'
  | 'session-closed'
  | 'check-failed'
  | 'too-large'
  | 'binary-file'
  | 'newer-format'
  | 'unreadable'
  | 'project-repo'
  | 'root-missing'
  | 'outside-root'
  | 'read-only'
  | 'disk-full'
  | 'locked'
  | 'refused'
  | 'rate-limited'
  | 'unreachable'
  | 'io'

/** Every expected failure. `message` names the cause, `remedy` the way out, and neither holds a secret. */
export class CollabError extends Error {
  override readonly name = 'CollabError'
  readonly code: ErrorCode
  readonly remedy: string

  constructor(code: ErrorCode, message: string, remedy: string, options?: { cause?: unknown }) {
    super(message, options)
    this.code = code
    this.remedy = remedy
  }

  // A bundled bin and a third party's transport each hold their own copy of this class.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'CollabError'
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The cause and the way out, for a warning. */
export function explainFailure(error: unknown): string {
  return error instanceof CollabError ? `${error.message} ${error.remedy}` : messageOf(error)
}
