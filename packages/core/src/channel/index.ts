export type { Channel, MessagePage, Subscription } from './channel.js'
export { readToEnd } from './read-to-end.js'
