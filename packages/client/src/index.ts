export { CollabError, type ErrorCode } from '@collab-blocks/core'
export type { CollabOptions } from './context/options.js'
export { type Collab, openCollab } from './open-collab.js'
