import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { hashOf } from '@collab-blocks/core/internal/text'

/** The HTTP status and the reason with which a request is turned away, if it is. */
export function refusalOf(
  { url = '', headers }: IncomingMessage,
  token: string,
): [number, string] | undefined {
  // Any web page may open a WebSocket to loopback, and browsers always say where it came from.
  if (headers.origin !== undefined || headers['sec-websocket-origin'] !== undefined) {
    return [403, 'The hub refuses browsers: connect without an Origin header.']
  }
  const [path, query] = url.split('?')
  if (path !== '/ws') return [404, 'The hub is at /ws.']
  const given = new URLSearchParams(query).get('token') ?? ''
  const digest = (text: string): Buffer => Buffer.from(hashOf(text, 64))
  return timingSafeEqual(digest(given), digest(token)) ? undefined : [401, 'The token is missing or wrong.']
}
