export { splitOffQuestions } from './read-summary-view.js'
export { coveredBy, shownIn, standingText } from './standing.js'
export type { Standing, Summary } from './summary.js'
