import { CollabError } from '@collab-blocks/core'
import { type Turn, turnKey } from '@collab-blocks/core/internal/blocks'
import { counted } from '@collab-blocks/core/internal/text'
import type { Utterance } from '@collab-blocks/core/internal/transcripts'
import type { SaveOptions } from './save-options.js'

export interface Choice {
  turns: Turn[]
  /** The keys of the records in those turns. */
  taken: string[]
  /** The keys of the unsaved records that are never to be shared. */
  passedOver: string[]
}

interface Unsaved extends Utterance {
  key: string
}

/** Picks what a save takes. Talk from before the join is shared only if the caller says so. */
export function chooseTurns(
  utterances: readonly Utterance[],
  spent: ReadonlySet<string>,
  isBeforeJoin: (utterance: Utterance) => boolean,
  { from, last, skip }: Pick<SaveOptions, 'from' | 'last' | 'skip'>,
): Choice {
  const unsaved = utterances
    .map((one) => ({ ...one, key: turnKey(one.id) }))
    .filter(({ key }) => !spent.has(key))
  if (!from && !last && !skip) {
    const early = unsaved.filter((one) => one.role === 'human' && isBeforeJoin(one))
    if (early.length > 0) throw needsChoice(early.length)
  }
  const offered = from === 'join' ? unsaved.filter((one) => !isBeforeJoin(one)) : unsaved
  const groups = skip ? [] : groupIntoTurns(offered).slice(last ? -last : 0)
  const taken = new Set(groups.flat().map(({ key }) => key))
  return {
    turns: groups.map(toTurn),
    taken: [...taken],
    passedOver: unsaved.flatMap(({ key }) => (taken.has(key) ? [] : key)),
  }
}

function needsChoice(count: number): CollabError {
  return new CollabError(
    'needs-choice',
    `The person spoke before joining this session (${counted(count, 'turn')}), and nothing was saved.`,
    'Add --from-start to share that talk too, or --from-join to keep it unshared for good.',
  )
}

/** All that an agent says and does between two of the person's turns is one turn. */
function groupIntoTurns(utterances: readonly Unsaved[]): [Unsaved, ...Unsaved[]][] {
  const groups: [Unsaved, ...Unsaved[]][] = []
  for (const utterance of utterances) {
    const group = groups.at(-1)
    if (utterance.role !== 'human' && group?.[0].role === utterance.role) group.push(utterance)
    else groups.push([utterance])
  }
  return groups
}

function toTurn(group: [Unsaved, ...Unsaved[]]): Turn {
  const pieces = group.map(({ text, isAction }, index) => {
    const gap = index === 0 ? '' : isAction && group[index - 1]?.isAction ? '\n' : '\n\n'
    return `${gap}${isAction ? '- ' : ''}${text}`
  })
  return { role: group[0].role, text: pieces.join('') }
}
