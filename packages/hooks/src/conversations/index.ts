export { describeConversation, latestConversation, recentConversations } from './latest.js'
