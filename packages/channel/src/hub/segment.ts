import {
  closeSync,
  fdatasyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  writeSync,
} from 'node:fs'
import type { Message } from '@collab-blocks/core/internal/messages'
import { parseJson } from '@collab-blocks/core/internal/text'

export const SEGMENT_MESSAGES = 1000
const NEWLINE = 0x0a

/**
 * One file of the history, a message a line. Memory holds 8 bytes for each: where its line ends, and a hash of
 * its id. The rest is read from disk when it is asked for.
 */
export class Segment {
  count = 0
  readonly #ends = new Uint32Array(SEGMENT_MESSAGES)
  readonly #hashes = new Uint32Array(SEGMENT_MESSAGES)
  readonly #file: number

  constructor(
    readonly path: string,
    readonly firstSeq: number,
    readonly startedAt: number,
  ) {
    closeSync(openSync(path, 'a', 0o600))
    this.#file = openSync(path, 'r+')
    const bytes = readFileSync(path)
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, end + 1)) {
      this.#note(messageIn(bytes.toString('utf8', this.#startOf(this.count), end))?.id ?? '', end + 1)
    }
    // A line with no end was cut off by a crash, before anyone was told that it was stored.
    if (bytes.length > this.#startOf(this.count)) ftruncateSync(this.#file, this.#startOf(this.count))
  }

  /** All of them reach the disk, or none stays. */
  append(messages: readonly Message[]): void {
    const start = this.#startOf(this.count)
    const lines = messages.map((message) => ({ id: message.id, text: `${JSON.stringify(message)}\n` }))
    try {
      this.#write(Buffer.from(lines.map(({ text }) => text).join('')), start)
    } catch (error) {
      ftruncateSync(this.#file, start)
      throw error
    }
    for (const { id, text } of lines) this.#note(id, this.#startOf(this.count) + Buffer.byteLength(text))
  }

  /** Up to `limit` messages from an index on. One that was erased is undefined. */
  read(index: number, limit: number): (Message | undefined)[] {
    const start = this.#startOf(index)
    const bytes = Buffer.alloc(this.#startOf(Math.min(this.count, index + limit)) - start)
    readSync(this.#file, bytes, 0, bytes.length, start)
    return bytes.toString().split('\n').slice(0, -1).map(messageIn)
  }

  /** -1 if it is not here. */
  indexOf(id: string): number {
    const hash = fnv1a(id)
    let index = this.#hashes.indexOf(hash)
    while (index >= 0 && (index >= this.count || this.read(index, 1)[0]?.id !== id)) {
      index = this.#hashes.indexOf(hash, index + 1)
    }
    return index
  }

  /** Overwrites a line with spaces, so that the later ones keep their numbers. */
  erase(index: number): void {
    const start = this.#startOf(index)
    this.#write(Buffer.alloc(this.#startOf(index + 1) - start - 1, ' '), start)
  }

  close(): void {
    closeSync(this.#file)
  }

  remove(): void {
    this.close()
    rmSync(this.path, { force: true })
  }

  #write(bytes: Buffer, position: number): void {
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(this.#file, bytes, done, bytes.length - done, position + done)
    }
    fdatasyncSync(this.#file)
  }

  #startOf(index: number): number {
    return this.#ends[index - 1] ?? 0
  }

  #note(id: string, end: number): void {
    this.#hashes[this.count] = fnv1a(id)
    this.#ends[this.count++] = end
  }
}

/** The hub checked each line before it wrote it, and clients check it again. */
function messageIn(line: string): Message | undefined {
  return parseJson(line) as Message | undefined
}

function fnv1a(text: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash >>> 0
}
