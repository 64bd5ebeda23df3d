// Most commands read a whole session to show a few of its turns. This gives the block that `readBlock` would, but
// with no YAML parser, and decodes a turn only when its text is asked for.
import { END_MARK } from '../markdown/sections.js'
import { hashOf } from '../text/hash.js'
import { BLOCK_FORMAT, type Block, type BlockBody, type Role, type Turn } from './block.js'
import type { BlockName } from './block-name.js'
import { readOwnHeader } from './own-header.js'
import { blockOf } from './read-block.js'
import { addSection, emptyBody, roleOf, spansOf, turnText, withoutFinalRule } from './read-block-body.js'

const HEADER_END = '\n---\n'
const ENDING = `\n${END_MARK}\n`

/** Undefined unless the file is plainly whole, and laid out as `writeBlock` leaves it. It must be valid UTF-8. */
export function readOwnBlock(path: string, name: BlockName, file: Uint8Array): Block | undefined {
  const bytes = Buffer.isBuffer(file) ? file : Buffer.from(file.buffer, file.byteOffset, file.length)
  // In Latin-1 a character is a byte, so offsets into the text hold for the file.
  const latin1 = bytes.toString('latin1')
  if (name.isJson || !latin1.endsWith(ENDING) || latin1.includes('\r') || latin1.includes('<<<<<<< '))
    return undefined
  const bodyStart = latin1.indexOf(HEADER_END) + HEADER_END.length
  const header = readOwnHeader(bytes.toString('utf8', 0, bodyStart))
  if (Number(header?.collab_format) !== BLOCK_FORMAT || latin1[bodyStart] !== '\n') return undefined
  return blockOf(
    path,
    name,
    hashOf(bytes),
    header,
    bodyOf(bytes.subarray(bodyStart), latin1.slice(bodyStart)),
  )
}

function bodyOf(bytes: Buffer, latin1: string): BlockBody {
  const body = emptyBody()
  for (const { title, start, end } of spansOf(latin1)) {
    const role = roleOf(title)
    if (role !== undefined) body.turns.push(new UnreadTurn(role, bytes, start, end))
    else if (end > start && latin1.slice(start, end) !== '\n')
      addSection(body, title, sectionOf(bytes, start, end), true)
  }
  return body
}

function sectionOf(bytes: Buffer, start: number, end: number): string {
  return withoutFinalRule(bytes.toString('utf8', start, end))
}

class UnreadTurn implements Turn {
  /** An own property, so that the turn can be copied and serialised like any other. */
  static readonly #TEXT = {
    enumerable: true,
    get(this: UnreadTurn): string {
      this.#text ??= turnText(sectionOf(this.#bytes, this.#start, this.#end), true)
      return this.#text
    },
  }

  readonly role: Role
  declare readonly text: string
  readonly #bytes: Buffer
  readonly #start: number
  readonly #end: number
  #text: string | undefined

  constructor(role: Role, bytes: Buffer, start: number, end: number) {
    this.role = role
    this.#bytes = bytes
    this.#start = start
    this.#end = end
    Object.defineProperty(this, 'text', UnreadTurn.#TEXT)
  }
}
