export { CollabError, type ErrorCode, explainFailure, messageOf } from './collab-error.js'
export { fileFailure, systemCode, unlessAbsent } from './file-failure.js'
export { validate } from './validate.js'
