export type { Candidate } from './candidates.js'
export { type Evidence, gatherEvidence } from './gather-evidence.js'
export { type Precedent, relatedTo } from './related-to.js'
export type { Source } from './remark.js'
