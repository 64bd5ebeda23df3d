import { fileNameOf } from '@collab-blocks/core/internal/layout'
import { formatDecision } from '@collab-blocks/core/internal/questions'
import { quoteTeammate } from '@collab-blocks/core/internal/text'
import type { Hit } from './hit.js'

/** About 60 tokens. Among the hits of a whole workspace, it also names its session. */
export function hitLine(hit: Hit, namesSession: boolean): string {
  const { id, kind, session, timestamp, part, decision, supersededBy, excerpt } = hit
  const place = namesSession && session !== null && kind !== 'summary' ? `${fileNameOf(session)}/${id}` : id
  const text = decision === null ? excerpt : formatDecision({ id: decision, text: excerpt, supersededBy })
  const quote = quoteTeammate(hit.participant ?? 'the team', text).replaceAll('\n', '')
  return [place, timestamp?.slice(0, 10), part ?? kind, quote].filter(Boolean).join(' ')
}
