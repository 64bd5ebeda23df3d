export type { Channel, MessagePage } from './channel.js'
export { readToEnd } from './read-to-end.js'
