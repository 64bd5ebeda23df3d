// Runs on the server and, for an export, in the browser, so that both rank as `collab catchup` does.
import {
  bestPassage,
  parseQuery,
  rank,
  type Searchable,
  wordCodes,
} from '@collab-blocks/retrieval/internal/search'
import type { SearchEntry, SearchResult } from '../documents/documents.js'

const MAX_HITS = 50

type Indexed = Searchable & { entry: SearchEntry }

const indexed = new WeakMap<SearchEntry, Indexed>()

export function search(corpus: readonly SearchEntry[], question: string): SearchResult {
  const query = parseQuery(question)
  const { documents, weights } = rank(query, corpus.map(index))
  const found = [...documents]
  const hits = found.slice(0, MAX_HITS).map(({ entry: { texts, ...hit } }) => ({
    ...hit,
    excerpt: bestPassage(texts, query, weights)?.text ?? '',
  }))
  return { hits, total: found.length }
}

function index(entry: SearchEntry): Indexed {
  const document = indexed.get(entry) ?? {
    entry,
    words: wordCodes(entry.texts.map((text) => Buffer.from(text))),
    who: entry.who ?? '',
    when: Date.parse(entry.timestamp ?? ''),
  }
  indexed.set(entry, document)
  return document
}
