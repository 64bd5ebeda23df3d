export { bestPassage, PASSAGE_BYTES } from './passage.js'
export { parseQuery, type Query } from './query.js'
export { type Ranking, rank, type Searchable } from './rank.js'
export { wordCodes } from './word-codes.js'
