import type { SessionState } from '@collab-blocks/core/internal/sessions'
import { type Candidate, repeatedAmong } from './candidates.js'
import { deadEndsOf } from './dead-ends.js'
import { type Remark, sourceOf, stemsOf } from './remark.js'
import { recurringThemes } from './themes.js'

/** At most 8 candidates of each kind, the most widespread first, each with at most 5 sources. */
export interface Evidence {
  recurringThemes: Candidate[]
  repeatedDeadEnds: Candidate[]
  /** Questions that were left open in more than one session. */
  chronicBlockers: Candidate[]
}

/** What came up in at least two of these sessions, which are given oldest first. It goes by words alone. */
export function gatherEvidence(sessions: readonly SessionState[]): Evidence {
  return {
    recurringThemes: recurringThemes(sessions),
    repeatedDeadEnds: repeatedAmong(sessions.flatMap(deadEndsOf)),
    chronicBlockers: repeatedAmong(sessions.flatMap(questionsLeftOpen)),
  }
}

function questionsLeftOpen({ id, openQuestions }: SessionState): Remark[] {
  return openQuestions.map(({ question, blockedOn, block }) => ({
    source: sourceOf(id, block, blockedOn === null ? question : `${question} (blocked on ${blockedOn})`),
    subject: stemsOf(question),
  }))
}
