export { checkPath, outsideRoot } from './check-path.js'
export { conflictCopyPath } from './conflict-copy.js'
export type { DirectoryEntry, PullResult, PushResult, Transport } from './transport.js'
