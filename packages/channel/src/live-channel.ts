import type { Channel } from '@collab-blocks/core/internal/channel'
import { serverUrl } from './connection/server-url.js'
import { hubChannel } from './hub-client/hub-channel.js'
import { natsChannel } from './nats/nats-channel.js'

/** The hub or NATS, as the URL says. */
export function liveChannel(options: { url: string; name: string }): Channel {
  const { protocol } = serverUrl(options.url, ['ws:', 'wss:', 'nats:', 'tls:'])
  return protocol.startsWith('ws') ? hubChannel(options) : natsChannel(options)
}
