import type { Channel, MessagePage } from './channel.js'

/** Everything since a cursor, as one page. */
export async function readToEnd(channel: Channel, cursor?: string): Promise<MessagePage> {
  let page = await channel.read(cursor)
  const pages = [page]
  while (page.hasMore) {
    page = await channel.read(page.cursor)
    pages.push(page)
  }
  return {
    ...page,
    messages: pages.flatMap(({ messages }) => messages),
    warnings: pages.flatMap(({ warnings }) => warnings ?? []),
  }
}
