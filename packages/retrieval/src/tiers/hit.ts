import { type Block, gistOf, type Role } from '@collab-blocks/core/internal/blocks'
import { splitList, splitSections } from '@collab-blocks/core/internal/markdown'
import { parseDecisionLine, wordingId } from '@collab-blocks/core/internal/questions'
import { clip, oneLine, printable } from '@collab-blocks/core/internal/text'
import { bestPassage, PASSAGE_BYTES } from '../search/passage.js'
import type { Query } from '../search/query.js'
import type { Prose } from './prose.js'

/** One line of `catchup`. */
export interface Hit {
  kind: 'block' | Prose['kind']
  /** What `catchup get` takes to show it whole. */
  id: string
  /** Null for a summary, an answer or the patterns. */
  block: string | null
  /** Null for the patterns, which belong to the workspace. */
  session: string | null
  /** Null, like `timestamp`, for a summary that does not say. */
  participant: string | null
  timestamp: string | null
  /** For a summary or the patterns, the heading that the excerpt is under. For an answer, the question. */
  gist: string
  /** The passage that matched, on one line. With no question, or none of its words here, the gist. */
  excerpt: string
  /** What the excerpt is from: a speaker's turn or a list. Null for prose. */
  part: Role | 'gist' | 'decision' | 'dead-end' | 'question' | 'file' | null
  /** The id of the decision that the excerpt is from. */
  decision: string | null
  /** The id of the decision that has replaced that one. */
  supersededBy: string | null
}

/** A question, and what each of its terms is worth among the texts that were ranked. */
export interface Asked {
  query: Query
  weights: readonly number[]
}

interface Piece {
  text: string
  part: Hit['part']
  decision?: string
  heading?: string
}

/** `supersededBy` is left for the caller, since it takes the session's other blocks. */
export function blockHit(session: string, block: Block, asked?: Asked): Hit {
  const { id, participant, timestamp } = block
  const gist = printable(gistOf(block))
  const best = asked && bestOf(piecesOfBlock(block), asked)
  return {
    ...{ kind: 'block', id, block: id, session, participant, timestamp, gist },
    ...excerptOf(best ?? { text: gist, part: 'gist' }),
  }
}

export function proseHit({ text, ...prose }: Prose, asked: Asked): Hit {
  const { kind, id, session, participant, timestamp } = prose
  // A question and its answer make sense only together.
  const pieces: Piece[] = kind === 'answer' ? [{ text, part: null }] : piecesOfSummary(text)
  const best = bestOf(pieces, asked) ?? { text: line(text), part: null }
  const gist = line(prose.question ?? (best.heading || text))
  return { kind, id, block: null, session, participant, timestamp, gist, ...excerptOf(best) }
}

function line(text: string): string {
  return clip(oneLine(printable(text.slice(0, 4 * PASSAGE_BYTES))), PASSAGE_BYTES)
}

function excerptOf(piece: Piece): Pick<Hit, 'excerpt' | 'part' | 'decision' | 'supersededBy'> {
  return { excerpt: piece.text, part: piece.part, decision: piece.decision ?? null, supersededBy: null }
}

function bestOf(pieces: readonly Piece[], { query, weights }: Asked): Piece | undefined {
  const passage = bestPassage(
    pieces.map(({ text }) => text),
    query,
    weights,
  )
  return passage && { ...(pieces[passage.index] as Piece), text: passage.text }
}

/** Of equal matches the first is shown, so conclusions come ahead of the talk that led to them. */
function piecesOfBlock(block: Block): Piece[] {
  const listed = (part: Hit['part'], texts: readonly string[]): Piece[] =>
    texts.map((text) => ({ text, part }))
  return [
    ...block.decisions
      .map(parseDecisionLine)
      .map(({ id, text }): Piece => ({ text, part: 'decision', decision: id })),
    ...listed('dead-end', block.deadEnds),
    ...block.turns.map(({ role, text }) => ({ text, part: role })),
    ...listed('question', block.questions),
    ...listed('gist', block.gist === undefined ? [] : [block.gist]),
    ...listed(
      'file',
      block.files.map(({ path, note }) => `${path} ${note}`),
    ),
  ]
}

function piecesOfSummary(markdown: string): Piece[] {
  return splitSections(markdown).flatMap(({ title: heading, text, body }): Piece[] => {
    if (!/^decisions\b/i.test(heading)) return [{ text: text.replace(/^#+/, ''), part: null, heading }]
    const { items, otherLines } = splitList(body)
    return [
      ...items.map((item): Piece => ({ ...decisionIn(item), part: 'decision', heading })),
      { text: otherLines.join('\n'), part: null, heading },
    ]
  })
}

/** A summary lists a decision under its id or, as the skill does, in its own words and then `(who)`. */
function decisionIn(item: string): { text: string; decision: string } {
  const [mark = '', id] = /^\[([\da-f]{6})\] (?:\(superseded by \w+\) )?/.exec(item) ?? []
  return { text: item.slice(mark.length), decision: id ?? wordingId(item.replace(/ \([^()]{0,100}\)$/, '')) }
}
