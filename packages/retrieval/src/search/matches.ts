import { type Query, SIEVE_MASK } from './query.js'
import { giveBack } from './word-codes.js'

/** A word of the question, and its place among a text's words. */
export interface Match {
  term: number
  at: number
}

/** What one question needs of a text's words: how many they are, and each match as a term and a place. */
export interface Sifted {
  length: number
  pairs: number[]
}

/** For words that were just read and that no later question will need. Their memory goes to the next text. */
export function sift(words: Int32Array, query: Query): Sifted {
  const pairs: number[] = []
  eachMatch(words, query, (term, at) => pairs.push(term, at))
  giveBack(words)
  return { length: words.length, pairs }
}

export function matchesIn(words: Int32Array | Sifted, query: Query): Match[] {
  const matches: Match[] = []
  eachMatch(words, query, (term, at) => matches.push({ term, at }))
  return matches
}

export function eachMatch(
  words: Int32Array | Sifted,
  { sieve, termByCode }: Query,
  visit: (term: number, at: number) => void,
): void {
  if ('pairs' in words) {
    const { pairs } = words
    for (let index = 0; index < pairs.length; index += 2)
      visit(pairs[index] as number, pairs[index + 1] as number)
    return
  }
  for (let at = nextCandidate(words, 0, sieve); at < words.length; at = nextCandidate(words, at + 1, sieve)) {
    const term = termByCode.get(words[at] as number)
    if (term !== undefined) visit(term, at)
  }
}

/** The place of the next word that the sieve lets through, or else the end. */
function nextCandidate(words: Int32Array, from: number, sieve: Uint8Array): number {
  const { length } = words
  const mask = SIEVE_MASK
  let at = from | 0
  // Four a turn, with one branch for them all.
  while (
    at + 4 <= length &&
    ((sieve[(words[at] as number) & mask] as number) |
      (sieve[(words[at + 1] as number) & mask] as number) |
      (sieve[(words[at + 2] as number) & mask] as number) |
      (sieve[(words[at + 3] as number) & mask] as number)) ===
      0
  )
    at = (at + 4) | 0
  while (at < length && sieve[(words[at] as number) & mask] === 0) at++
  return at
}
