export { healthContext } from './check.js'
export { describeDiagnosis, doctor } from './doctor.js'
export { status } from './status.js'
