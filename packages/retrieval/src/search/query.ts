import { CollabError } from '@collab-blocks/core'
import { datesNamedIn, type NamedDate } from './named-dates.js'
import { codeOf } from './word-codes.js'
import { formsOf, stemOf } from './word-forms.js'
import { keyWordsOf, wordsOf } from './words.js'

/** Small enough for the sieve to stay in the processor's nearest cache. */
export const SIEVE_MASK = 0x3fff

const MAX_QUESTION_CHARACTERS = 2000
const QUESTION_FRAME = /\b(?:what|which) (?:kind|sort|type)s? of\b/gi

export interface Query {
  /** How many different words are looked for. A term is the number of one of them, in the question's order. */
  terms: number
  termByCode: Map<number, number>
  /** Non-zero at the low bits of each code in `termByCode`, which rules out most words without a look-up. */
  sieve: Uint8Array
  dates: NamedDate[]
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
  const sieve = new Uint8Array(SIEVE_MASK + 1)
  for (const word of keyWords.length > 0 ? keyWords : wordsOf(question)) {
    const stem = stemOf(word.folded)
    const term = termByStem.get(stem) ?? termByStem.size
    termByStem.set(stem, term)
    for (const code of [word.code, ...formsOf(word.folded).map((form) => codeOf(form))]) {
      termByCode.set(code, term)
      sieve[code & SIEVE_MASK] = 1
    }
  }
  return { terms: termByStem.size, termByCode, sieve, dates: datesNamedIn(question) }
}
