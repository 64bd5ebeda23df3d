import type { Channel } from '../../channel/index.js'
import { CHECKS } from './checks.js'
import type { ChannelCase, ChannelSite } from './site.js'

/**
 * The contract of a `Channel` as named cases, for any test runner:
 * `for (const { name, run } of channelConformance(setUp, Date.now)) test(name, run)`.
 */
export function channelConformance(
  setUp: () => ChannelSite | Promise<ChannelSite>,
  now: () => number,
): ChannelCase[] {
  return Object.entries(CHECKS).map(([name, check]) => ({
    name,
    async run() {
      const site = await setUp()
      const opened: Channel[] = []
      const connect = async (peer: string): Promise<Channel> => {
        const channel = await site.connect(peer)
        opened.push(channel)
        return channel
      }
      try {
        await check({ connect, setOffline: (isOffline) => site.setOffline(isOffline) }, now)
      } finally {
        await Promise.all(opened.map((channel) => channel.close()))
        await site.tearDown?.()
      }
    },
  }))
}
