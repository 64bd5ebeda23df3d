import { CollabError } from '@collab-blocks/core/internal/errors'

/** The error never quotes the URL, which may hold a token. */
export function serverUrl(text: string, protocols: readonly string[]): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url?.host && protocols.includes(url.protocol)) {
    url.hash = ''
    return url
  }
  throw new CollabError(
    'invalid-config',
    `The channel’s URL must start with ${protocols.map((protocol) => `${protocol}//`).join(' or ')}, and name a host.`,
    'Use the URL that `collab host` printed, or that of your NATS server.',
  )
}
