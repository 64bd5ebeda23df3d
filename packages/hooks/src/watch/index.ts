export { clearPendingCommand, type WatchFlags, wakeOnceCommand, watchCommand } from './commands.js'
export { eventLine } from './events.js'
