export { CollabError, type ErrorCode, explainFailure, messageOf } from './collab-error.js'
export { fileFailure, systemCode } from './file-failure.js'
export { validate } from './validate.js'
