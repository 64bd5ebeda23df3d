import { bestPassage } from './passage.js'
import { parseQuery } from './query.js'
import { rank } from './rank.js'
import { textWords } from './word-codes.js'

export interface SearchDocument {
  text: string
  /** A question that names the author favours this document. */
  author?: string | undefined
  /** ISO 8601. A question that names a date near it favours this document. */
  timestamp?: string | undefined
}

export interface SearchResult<Document> {
  document: Document
  /** The passage that matched, on one line of about 45 tokens. Null if only the author or the date did. */
  excerpt: string | null
}

export interface Search<Document> {
  /** The best first, by default 10. A question of over 2,000 characters throws `too-large`. */
  find(question: string, options?: { limit?: number | undefined }): SearchResult<Document>[]
}

/** The ranking of `collab catchup`, over any texts. They are read once, here, into about 4 bytes a word. */
export function createSearch<Document extends SearchDocument>(
  documents: Iterable<Document>,
): Search<Document> {
  const searchable = Array.from(documents, (document) => ({
    document,
    words: textWords(document.text),
    who: document.author ?? '',
    when: Date.parse(document.timestamp ?? ''),
  }))
  return {
    find(question, { limit = 10 } = {}) {
      const query = parseQuery(question)
      const ranking = rank(query, searchable)
      const results: SearchResult<Document>[] = []
      for (const { document } of ranking.documents) {
        if (results.length >= limit) break
        results.push({
          document,
          excerpt: bestPassage([document.text], query, ranking.weights)?.text ?? null,
        })
      }
      return results
    },
  }
}
