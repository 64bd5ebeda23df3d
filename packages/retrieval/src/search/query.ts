import { CollabError } from '@collab-blocks/core'
import { datesNamedIn, type NamedDate } from './named-dates.js'
import { codeOf } from './word-codes.js'
import { formsOf, stemOf } from './word-forms.js'
import { keyWordsOf, wordsOf } from './words.js'

const MAX_QUESTION_CHARACTERS = 2000
const QUESTION_FRAME = /\b(?:what|which) (?:kind|sort|type)s? of\b/gi

export interface Query {
  /** How many different words are looked for. A term is the number of one of them, in the question's order. */
  terms: number
  termByCode: Map<number, number>
  /** Non-zero at the low 16 bits of each code in `termByCode`, which rules out most words without a look-up. */
  sieve: Uint8Array
  dates: NamedDate[]
}

/** A word of the question, and its place among a text's words. */
export interface Match {
  term: number
  at: number
}

export function parseQuery(question: string): Query {
  if (question.length > MAX_QUESTION_CHARACTERS) {
    throw new CollabError(
      'too-large',
      `The question is longer than ${MAX_QUESTION_CHARACTERS} characters.`,
      'Ask with the few words that matter.',
    )
  }
  const keyWords = keyWordsOf(question.replace(QUESTION_FRAME, ' '))
  const termByStem = new Map<string, number>()
  const termByCode = new Map<number, number>()
  const sieve = new Uint8Array(1 << 16)
  for (const word of keyWords.length > 0 ? keyWords : wordsOf(question)) {
    const stem = stemOf(word.folded)
    const term = termByStem.get(stem) ?? termByStem.size
    termByStem.set(stem, term)
    for (const code of [word.code, ...formsOf(word.folded).map((form) => codeOf(form))]) {
      termByCode.set(code, term)
      sieve[code & 0xffff] = 1
    }
  }
  return { terms: termByStem.size, termByCode, sieve, dates: datesNamedIn(question) }
}

export function matchesIn(words: Int32Array, { sieve, termByCode }: Query): Match[] {
  const matches: Match[] = []
  for (let at = nextCandidate(words, 0, sieve); at < words.length; at = nextCandidate(words, at + 1, sieve)) {
    const term = termByCode.get(words[at] as number)
    if (term !== undefined) matches.push({ term, at })
  }
  return matches
}

/** The place of the next word that the sieve lets through, or else the end. */
export function nextCandidate(words: Int32Array, from: number, sieve: Uint8Array): number {
  const { length } = words
  let at = from
  while (at < length && sieve[(words[at] as number) & 0xffff] === 0) at++
  return at
}
