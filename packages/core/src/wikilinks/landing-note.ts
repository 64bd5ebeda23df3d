import type { SessionState } from '../sessions/session-state.js'

/** The body of `session-002.md`, for the sessions that have that number. */
export function landingNoteBody(sessions: readonly SessionState[]): string {
  return sessions.map(sessionNoteBody).join('\n\n')
}

/** The body of `session-002_topic.md`. */
export function sessionNoteBody(session: SessionState): string {
  return `# ${session.topic}\n\n${session.goal}`
}
