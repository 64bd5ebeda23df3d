export { type Decision, decisionsIn, formatDecision, parseDecisionLine, successorsIn } from './decisions.js'
export type { OpenQuestion } from './open-questions.js'
export { formatQuestionLine, IMPACTS, type Impact, parseQuestionLine } from './question-line.js'
export { wordingId, wordingKey } from './wording-id.js'
