export { createRedactor } from './create-redactor.js'
export { findFenced, findFencedInMaterial } from './fences.js'
export type { RedactionCounts, Redactor, RedactorOptions } from './redactor.js'
export { REDACTED } from './spans.js'
