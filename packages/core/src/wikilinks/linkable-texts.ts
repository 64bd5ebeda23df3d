import type { SessionState } from '../sessions/session-state.js'
import { shownIn, standingOf } from '../summaries/standing.js'

/**
 * The summaries that a link can point into, the leading one first. The last checkpoint stays among them after the
 * close, so that a final summary with fewer phases breaks no link.
 */
export function linkableTexts({ standing, summaries }: SessionState): string[] {
  const beforeClose = standingOf(summaries.all.filter(({ isFinal }) => !isFinal))
  return [...new Set([...shownIn(standing), ...shownIn(beforeClose)])].map(({ text }) => text)
}
