import { expect, it } from 'vitest'
import { createSearch } from '../index.js'

it("gives back the caller's own documents, best first, each with its passage", () => {
  const documents = [
    { text: 'Card fees', key: 1 },
    { text: 'Fees', key: 2 },
    { text: 'A logo', author: 'bo' },
  ]
  const search = createSearch(documents)
  expect(search.find('card fees')).toEqual([
    { document: documents[0], excerpt: 'Card fees' },
    { document: documents[1], excerpt: 'Fees' },
  ])
  expect(search.find('card fees', { limit: 1 })).toHaveLength(1)
  expect(search.find('what did Bo say')).toEqual([{ document: documents[2], excerpt: null }])
  expect(createSearch([]).find('fees')).toEqual([])
})
