import type { ServerResponse } from 'node:http'
import type { Events } from '../documents/documents.js'
import { toJson } from '../site/to-json.js'

export type Tell = <Name extends keyof Events>(name: Name, value: Events[Name]) => void

/** The pages that are open, each on a stream of server-sent events. */
export interface Audience {
  admit(response: ServerResponse): void
  /** Resolves once all watching has stopped. */
  dismiss(): Promise<void>
}

/** `watch` runs only while a page is open, until its signal aborts. A page hears a value only when it changes. */
export function audienceOf(watch: (tell: Tell, signal: AbortSignal) => Promise<unknown>): Audience {
  const pages = new Set<ServerResponse>()
  const latest = new Map<keyof Events, string>()
  let stopper = new AbortController()
  let watching: Promise<unknown> = Promise.resolve()

  const tell: Tell = (name, value) => {
    const event = `event: ${name}\ndata: ${toJson(value)}\n\n`
    if (latest.get(name) === event) return
    latest.set(name, event)
    for (const page of pages) page.write(event)
  }

  return {
    admit(page) {
      page.writeHead(200, { 'Content-Type': 'text/event-stream' })
      page.write(`retry: 1000\n\n${[...latest.values()].join('')}`)
      pages.add(page)
      page.on('close', () => {
        pages.delete(page)
        if (pages.size === 0) stopper.abort()
      })
      if (pages.size > 1) return
      stopper = new AbortController()
      watching = Promise.all([watching, watch(tell, stopper.signal)])
    },
    async dismiss() {
      stopper.abort()
      await watching
    },
  }
}
