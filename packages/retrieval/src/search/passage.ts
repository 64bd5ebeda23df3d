import { BYTES_PER_TOKEN, oneLine, printable } from '@collab-blocks/core/internal/text'
import { bestWindow } from './bm25.js'
import { matchesIn } from './matches.js'
import type { Query } from './query.js'
import { textWords, wordCodes } from './word-codes.js'

/** With who, when and an id, that makes a hit of about 60 tokens. */
export const PASSAGE_BYTES = 45 * BYTES_PER_TOKEN
/** As many as fit in a passage, with some room left for what leads up to them. */
const PASSAGE_WORDS = 24
/** How far a cut moves to fall between words. */
const LONGEST_WORD = 20

export interface Passage {
  /** Which of the texts it is from. */
  index: number
  /** One line, with `…` where it was cut. */
  text: string
}

/** The stretch of any of these texts that answers the query best, or undefined if none has a word of it. */
export function bestPassage(
  texts: readonly string[],
  query: Query,
  weights: readonly number[],
): Passage | undefined {
  let best = { score: 0, first: 0, last: 0, index: -1 }
  texts.forEach((text, index) => {
    const window = bestWindow(matchesIn(textWords(text), query), weights, PASSAGE_WORDS)
    if (window.score > best.score) best = { ...window, index }
  })
  const text = texts[best.index]
  if (text === undefined) return undefined
  const bytes = Buffer.from(text)
  const spans: number[] = []
  wordCodes([bytes], spans)
  return { index: best.index, text: cut(bytes, spans[2 * best.first] ?? 0, spans[2 * best.last + 1] ?? 0) }
}

function cut(bytes: Buffer, first: number, last: number): string {
  const spare = Math.max(0, PASSAGE_BYTES - (last - first))
  // What follows a match tends to say more than what comes before it.
  let start = Math.max(0, Math.min(first - Math.floor(spare / 3), bytes.length - PASSAGE_BYTES))
  let end = Math.min(bytes.length, start + PASSAGE_BYTES)
  if (start > 0) start = breakNear(bytes, start, Math.min(first, start + LONGEST_WORD))
  if (end < bytes.length) end = breakNear(bytes, end, Math.max(Math.min(last, end), end - LONGEST_WORD))
  const text = oneLine(printable(bytes.toString('utf8', start, end)))
  return `${start > 0 ? '…' : ''}${text}${end < bytes.length ? '…' : ''}`
}

/** The first white space on the way from one offset to another, or failing that, the first whole character. */
function breakNear(bytes: Buffer, from: number, to: number): number {
  const step = to > from ? 1 : -1
  for (let at = from; at !== to; at += step) if ((bytes[at] as number) <= 0x20) return at
  let at = from
  while ((bytes[at] as number) >> 6 === 2) at += step
  return at
}
