import { bestWindow, rarity, saturation } from './bm25.js'
import { eachMatch, matchesIn, type Sifted } from './matches.js'
import { nearness } from './named-dates.js'
import type { Query } from './query.js'
import { textWords } from './word-codes.js'

export interface Searchable {
  /** From `wordCodes`, which can be kept for the next question, or sifted for this one. */
  words: Int32Array | Sifted
  who: string
  /** In ms since 1970, or NaN if unknown. */
  when: number
}

export interface Ranking<Document> {
  /** Those that match at all, best first; of equals, the newest. */
  documents: Iterable<Document>
  /** How many they are. */
  count: number
  /** What each of the query's terms is worth in a passage. */
  weights: number[]
}

/** Where a term occurs: in which documents, how often in each, and how often in all. */
interface Tally {
  indexes: number[]
  counts: number[]
  total: number
}

/** About one exchange. */
const WINDOW_WORDS = 60
/** How many of the best documents are searched for their best window. */
const SHORTLIST = 200
/** Neighbours in the question are a phrase up to this far apart, as in "fees that we pay by card". */
const PHRASE_GAP = 5
const PHRASE_WEIGHT = 0.5
/** A named date or author is worth as much as an equally rare word that fills both the document and its window. */
const FIELD_WEIGHT = 4

/** The score is a document's BM25, plus that of its best window, plus a bonus if its author or date is named. */
export function rank<Document extends Searchable>(
  query: Query,
  documents: readonly Document[],
): Ranking<Document> {
  const allWords = documents.reduce((sum, { words }) => sum + words.length, 0)
  const scores = new Float64Array(documents.length)
  const add = (index: number, score: number): void => {
    scores[index] = (scores[index] as number) + score
  }
  const documentAt = (index: number): Document => documents[index] as Document

  const tallies = tally(query, documents)
  tallies.forEach(({ indexes, counts }, term) => {
    const weight = rarity(indexes.length, documents.length) * (term < query.terms ? 1 : PHRASE_WEIGHT)
    indexes.forEach((index, at) => {
      const relativeLength = (documentAt(index).words.length * documents.length) / allWords
      add(index, weight * saturation(counts[at] as number, relativeLength))
    })
  })
  for (const fits of fieldsOf(query, documents)) {
    const fitting = fits.reduce((sum, fit) => sum + fit, 0)
    const weight = FIELD_WEIGHT * rarity(fitting, documents.length)
    for (let index = 0; index < fits.length; index++) add(index, weight * (fits[index] as number))
  }

  // A word that is in every document may still be in few of their windows.
  const windows = allWords / WINDOW_WORDS
  const weights = tallies.slice(0, query.terms).map(({ total }) => rarity(total, Math.max(total, windows)))
  const least = Math.max(scores.toSorted().at(-SHORTLIST) ?? 0, Number.MIN_VALUE)
  const indexesWhere = (test: (score: number) => boolean): number[] =>
    [...scores.keys()].filter((index) => test(scores[index] as number))
  const shortlist = indexesWhere((score) => score >= least)
  for (const index of shortlist) {
    add(index, bestWindow(matchesIn(documentAt(index).words, query), weights, WINDOW_WORDS).score)
  }

  const byScore = (a: number, b: number): number =>
    (scores[b] as number) - (scores[a] as number) || documentAt(b).when - documentAt(a).when || a - b
  function* inOrder(): Iterator<Document> {
    yield* shortlist.sort(byScore).map(documentAt)
    yield* indexesWhere((score) => score > 0 && score < least)
      .sort(byScore)
      .map(documentAt)
  }
  const count = scores.reduce((sum, score) => sum + (score > 0 ? 1 : 0), 0)
  return { documents: { [Symbol.iterator]: inOrder }, count, weights }
}

/** One for each term, and then one for each phrase of a term and the next. It reads every word, so it makes no object. */
function tally(query: Query, documents: readonly Searchable[]): Tally[] {
  const { terms } = query
  const tallies = Array.from({ length: 2 * terms }, (): Tally => ({ indexes: [], counts: [], total: 0 }))
  const counts = new Int32Array(tallies.length)
  let previousTerm = -1
  let previousAt = 0
  const countMatch = (term: number, at: number): void => {
    counts[term] = (counts[term] as number) + 1
    if (term > 0 && previousTerm === term - 1 && at - previousAt <= PHRASE_GAP) {
      counts[terms + previousTerm] = (counts[terms + previousTerm] as number) + 1
    }
    previousTerm = term
    previousAt = at
  }
  documents.forEach(({ words }, index) => {
    previousTerm = -1
    eachMatch(words, query, countMatch)
    for (let term = 0; term < counts.length; term++) {
      const count = counts[term] as number
      if (count === 0) continue
      const found = tallies[term] as Tally
      found.indexes.push(index)
      found.counts.push(count)
      found.total += count
      counts[term] = 0
    }
  })
  return tallies
}

/** How well each document fits, from 0 to 1: by its author, and by each date in the question. */
function fieldsOf(query: Query, documents: readonly Searchable[]): number[][] {
  const authors = [...new Set(documents.map(({ who }) => who))]
  const named = new Set(authors.filter((who) => matchesIn(textWords(who), query).length > 0))
  return [
    ...(named.size > 0 ? [documents.map(({ who }) => (named.has(who) ? 1 : 0))] : []),
    ...query.dates.map((date) => documents.map(({ when }) => nearness(date, when))),
  ]
}
