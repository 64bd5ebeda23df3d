import { counted } from '@collab-blocks/core/internal/text'
import type { VNode } from 'preact'
import type { SessionDocument } from '../../src/documents/documents.js'
import { Panel } from '../parts/heading.js'
import { QuestionList } from '../parts/questions.js'
import { Empty } from '../parts/states.js'
import { href } from '../shell/route.js'
import { Summaries } from '../text/summaries.js'
import { Decisions } from './outcomes.js'
import { Timeline } from './timeline.js'

/** More would push the journey itself off the first screen. */
const BLOCKERS_SHOWN = 3

export function Journey({ session, at }: { session: SessionDocument; at: string | null }): VNode {
  const { card, summaries, saves, questions, decisions } = session
  const blockers = questions.filter(({ impact }) => impact === 'high')
  const uncovered = saves.filter(({ coverage }) => coverage === 'uncovered').length
  return (
    <div class="beside">
      <div class="stack">
        {blockers.length > 0 && (
          <Panel title="Needs an answer" count={blockers.length}>
            <QuestionList questions={blockers.slice(0, BLOCKERS_SHOWN)} />
            {blockers.length > BLOCKERS_SHOWN && (
              <a class="button more" href={href(`${card.id}/questions`)}>
                All open questions
              </a>
            )}
          </Panel>
        )}
        {summaries.length === 0 ? (
          <>
            <Empty title="No summary yet">
              The journey is written down when someone runs <code>collab compress</code>.
            </Empty>
            {decisions.length > 0 && <Decisions session={session} />}
          </>
        ) : (
          <>
            <Summaries
              summaries={summaries}
              title={summaries[0]?.isFinal ? 'The journey' : 'The journey so far'}
              at={at}
            />
            {uncovered > 0 && (
              <p class="muted">The timeline has {counted(uncovered, 'save')} that this does not cover yet.</p>
            )}
          </>
        )}
      </div>
      <Timeline session={session} />
    </div>
  )
}
