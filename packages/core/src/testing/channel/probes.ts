import { kindOf, messageIdAt, retractionIdOf } from '../../board/index.js'
import { type Channel, readToEnd } from '../../channel/index.js'
import type { Message } from '../../messages/index.js'

/** Makes one person's messages, each with a later id than the last. */
export function speaker(from: string, now: () => number): (text: string) => Message {
  const tail = [...from].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 99_991, 0) / 99_991
  let time = 0
  return (text) => {
    time = Math.max(time + 1, now())
    return {
      v: 1,
      id: messageIdAt(time, tail),
      from,
      ts: new Date(time).toISOString(),
      text,
      kind: kindOf(text),
    }
  }
}

export function retractionOf({ id, ts }: Message, from: string): Message {
  return { v: 1, id: retractionIdOf(id), from, ts, text: 'retracted', kind: 'retraction', retracts: id }
}

export async function textsOn(channel: Channel, cursor?: string): Promise<string[]> {
  return (await readToEnd(channel, cursor)).messages.map(({ text }) => text)
}

/** Subscribes, and gives the next `count` texts whenever asked. */
export function listen(
  channel: Channel,
  cursor?: string,
): { next(count: number): Promise<string[]>; stop(): Promise<boolean> } {
  const subscription = channel.subscribe(cursor)
  const pages = subscription[Symbol.asyncIterator]()
  return {
    async next(count) {
      const texts: string[] = []
      while (texts.length < count) {
        const page = await pages.next()
        if (page.done) break
        texts.push(...page.value.messages.map(({ text }) => text))
      }
      return texts
    },
    async stop() {
      const waiting = pages.next()
      subscription.stop()
      return (await waiting).done === true || (await pages.next()).done === true
    },
  }
}
