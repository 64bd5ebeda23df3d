// Hooks load this on every tool call: synchronous, local, and free of heavy imports.
export { noteCaller, takeCaller } from './callers.js'
export { carrierName } from './carrier-name.js'
export { type Mailbox, openMailbox, type Pending } from './mailbox.js'
export { envelope, type Outbox, type Queued } from './outbox.js'
export { placeOfFile } from './project.js'
export { readState, removeIdle } from './state-files.js'
export { whoIsOn } from './who-is-on.js'
