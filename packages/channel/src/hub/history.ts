import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { retractionIdOf } from '@collab-blocks/core/internal/board'
import type { Message } from '@collab-blocks/core/internal/messages'
import { SEGMENT_MESSAGES, Segment } from './segment.js'

const DAY_MS = 86_400_000

export interface Retention {
  days: number
  messages: number
}

/** The hub's messages on disk, numbered from 1 in the one order that everyone sees. */
export class History {
  readonly #older: Segment[]
  #active: Segment

  constructor(
    private readonly folder: string,
    private readonly retention: Retention,
  ) {
    this.#older = readdirSync(folder)
      .flatMap((name) => {
        const [, firstSeq, startedAt] = name.match(/^(\d+)-(\d+)\.jsonl$/) ?? []
        return firstSeq ? new Segment(join(folder, name), Number(firstSeq), Number(startedAt)) : []
      })
      .sort((a, b) => a.firstSeq - b.firstSeq)
    this.#active = this.#older.pop() ?? this.#segmentFrom(1)
    this.expire()
  }

  get lastSeq(): number {
    return this.#active.firstSeq + this.#active.count - 1
  }

  /** Stores those that are new, and reports each once it is on disk. */
  store(messages: readonly Message[], onStored: (message: Message, seq: number) => void): void {
    const unique = new Map(messages.map((message) => [message.id, message]))
    const fresh = [...unique.values()].filter((message) => this.#isNew(message))
    while (fresh.length > 0) {
      this.expire()
      const firstSeq = this.lastSeq + 1
      const batch = fresh.splice(0, SEGMENT_MESSAGES - this.#active.count)
      this.#active.append(batch)
      for (const [index, message] of batch.entries()) onStored(message, firstSeq + index)
    }
    // Also for a resend: a crash may have come between storing a retraction and erasing.
    for (const message of messages) {
      const target = message.kind === 'retraction' && this.#find(message.retracts)
      if (target && target.from === message.from) target.segment.erase(target.index)
    }
  }

  /** Up to `limit` of the messages after `seq`, and the number to go on from. */
  after(seq: number, limit: number): { messages: Message[]; seq: number } {
    const segment = this.#older.find(({ firstSeq, count }) => firstSeq + count > seq + 1) ?? this.#active
    const index = Math.min(segment.count, Math.max(0, seq + 1 - segment.firstSeq))
    const lines = segment.read(index, limit)
    return {
      messages: lines.filter((line) => line !== undefined),
      seq: segment.firstSeq + index + lines.length - 1,
    }
  }

  /** The last `limit` messages that pass a test, oldest first. It looks back over a few files at most. */
  latest(limit: number, passes: (message: Message) => boolean): Message[] {
    let found: Message[] = []
    for (const segment of [...this.#older, this.#active].slice(-7).reverse()) {
      for (let end = segment.count; end > 0 && found.length < limit; end -= limit) {
        const lines = segment.read(Math.max(0, end - limit), Math.min(end, limit))
        found = [...lines.filter((line) => line !== undefined).filter(passes), ...found]
      }
    }
    return found.slice(-limit)
  }

  /** Starts a new file when the current one is full or a day old, and deletes whole files past the retention. */
  expire(): void {
    const now = Date.now()
    const { count, startedAt } = this.#active
    if (count >= SEGMENT_MESSAGES || now - startedAt > DAY_MS) {
      const ended = this.#active
      this.#active = this.#segmentFrom(this.lastSeq + 1)
      if (count > 0) this.#older.push(ended)
      else ended.remove()
    }
    const isPast = (segment: Segment): boolean =>
      now - segment.startedAt > (this.retention.days + 1) * DAY_MS ||
      this.lastSeq - (segment.firstSeq + segment.count - 1) >= this.retention.messages
    while (this.#older[0] && isPast(this.#older[0])) this.#older.shift()?.remove()
  }

  close(): void {
    for (const segment of [...this.#older, this.#active]) segment.close()
  }

  #segmentFrom(firstSeq: number): Segment {
    const now = Date.now()
    return new Segment(join(this.folder, `${firstSeq}-${now}.jsonl`), firstSeq, now)
  }

  #isNew({ id, from }: Message): boolean {
    return !this.#find(id) && this.#find(retractionIdOf(id))?.from !== from
  }

  #find(id: string): { segment: Segment; index: number; from?: string } | undefined {
    for (const segment of [this.#active, ...this.#older]) {
      const index = segment.indexOf(id)
      if (index >= 0) return { segment, index, from: segment.read(index, 1)[0]?.from }
    }
    return undefined
  }
}
