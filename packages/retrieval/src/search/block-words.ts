import { END_MARK } from '@collab-blocks/core/internal/markdown'
import { wordCodes } from './word-codes.js'

const BOM_BYTES = 3
const RULE = Buffer.from('---')
const CLOSING_RULE = Buffer.from('\n---')
const GIST_KEY = Buffer.from('\ngist:')
const END = Buffer.from(END_MARK)
const LF = 0x0a
const SPACE = 0x20

/** The words of a markdown block's gist and body, straight from its bytes: parsing takes ten times as long. */
export function blockWords(file: Uint8Array): Int32Array {
  const bytes = Buffer.isBuffer(file) ? file : Buffer.from(file.buffer, file.byteOffset, file.length)
  const endMark = bytes.lastIndexOf(END)
  // Only a line end follows the mark, unless the skill has appended turns.
  const end = endMark !== -1 && bytes.length - endMark <= END.length + 2 ? endMark : bytes.length
  const opening = bytes.indexOf(RULE)
  const hasHeader = opening === 0 || (opening === BOM_BYTES && bytes[0] === 0xef)
  const closing = hasHeader ? bytes.indexOf(CLOSING_RULE, opening) : -1
  if (closing === -1) return wordCodes([bytes.subarray(0, end)])
  return wordCodes([gistIn(bytes, closing), bytes.subarray(closing, end)])
}

function gistIn(bytes: Buffer, headerEnd: number): Uint8Array {
  const key = bytes.lastIndexOf(GIST_KEY, headerEnd)
  if (key === -1) return bytes.subarray(0, 0)
  let end = bytes.indexOf(LF, key + 1)
  // YAML lets a value go on over indented lines.
  while (bytes[end + 1] === SPACE) end = bytes.indexOf(LF, end + 1)
  return bytes.subarray(key + GIST_KEY.length, end)
}
