export { cloneRoot } from './clone-root.js'
export { gitTransport } from './git-transport.js'
export { checkRemote } from './network/remote-url.js'
export type { GitOptions } from './options.js'
