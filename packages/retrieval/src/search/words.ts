import { characterAt, fold } from './characters.js'
import { isStopWord } from './stop-words.js'
import { wordCodes } from './word-codes.js'

export interface Word {
  folded: string
  code: number
}

/** The words of a short text. A run of Chinese or Japanese counts as its pairs, unless it is one character. */
export function wordsOf(text: string): Word[] {
  const bytes = Buffer.from(text)
  const spans: number[] = []
  const isUnspaced = (at: number): boolean => characterAt(bytes, at).kind === 'unspaced'
  return [...wordCodes([bytes], spans)].flatMap((code, index) => {
    const [start = 0, end = 0] = spans.slice(2 * index, 2 * index + 2)
    const isSingle = isUnspaced(start) && characterAt(bytes, start).size === end - start
    const isInPair = isSingle && (isUnspaced(end) || spans[2 * index - 1] === end)
    return isInPair ? [] : [{ folded: fold(bytes.toString('utf8', start, end)), code }]
  })
}

/** The words that say what a text is about. */
export function keyWordsOf(text: string): Word[] {
  return wordsOf(text).filter((word) => !isStopWord(word.folded))
}
