export { CollabError, type ErrorCode, messageOf } from './collab-error.js'
export { fileFailure, systemCode } from './file-failure.js'
export { validate } from './validate.js'
