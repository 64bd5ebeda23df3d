export { conversations, describeConversations } from './latest.js'
export { untilRecorded } from './until-recorded.js'
