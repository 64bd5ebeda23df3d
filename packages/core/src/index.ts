export { CollabError, type ErrorCode } from './errors/index.js'
export {
  conflictCopyPath,
  type DirectoryEntry,
  type PullResult,
  type PushResult,
  type Transport,
} from './transport/index.js'
