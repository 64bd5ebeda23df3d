export { channelConformance } from './conformance.js'
export type { ChannelCase, ChannelSite } from './site.js'
