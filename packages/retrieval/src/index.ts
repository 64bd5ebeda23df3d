export { createSearch, type Search, type SearchDocument, type SearchResult } from './search/create-search.js'
