import { counted } from '@collab-blocks/core/internal/text'
import { Check, CircleHelp, X } from 'lucide-preact'
import type { VNode } from 'preact'
import type { Save } from '../../src/documents/documents.js'

export function SaveMarks({ save }: { save: Save }): VNode {
  const marks = [
    { Icon: Check, count: save.decisions, what: 'decision', tone: 'good' },
    { Icon: X, count: save.deadEnds, what: 'dead end', tone: 'bad' },
    { Icon: CircleHelp, count: save.questions, what: 'question', tone: 'open' },
  ].filter(({ count }) => count > 0)
  return (
    <>
      {marks.map(({ Icon, count, what, tone }) => (
        <span
          key={what}
          class={`tick ${tone}`}
          role="img"
          aria-label={counted(count, what)}
          title={counted(count, what)}
        >
          <Icon />
          {count}
        </span>
      ))}
      {save.isLate && <span title="It arrived after the session was closed.">Late</span>}
    </>
  )
}
