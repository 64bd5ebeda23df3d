import { END_MARK } from '@collab-blocks/core/internal/markdown'
import { wordCodes } from './word-codes.js'

const OPENING = /^(?:\xef\xbb\xbf)?---\r?\n/
/** YAML lets a value go on over indented lines. */
const GIST = /\ngist:.*(?:\r?\n .*)*/
const CLOSING_RULE = Buffer.from('\n---')
const CONFLICT_MARKER = Buffer.from('<<<<<<< ')
/** Only a line end follows the end mark, unless the skill has appended turns. */
const TAIL_BYTES = END_MARK.length + 2

/**
 * The words of a markdown block's gist and body, straight from its bytes: parsing takes ten times as long.
 * Undefined unless the file is plainly whole, so that the real reader has the say on anything unusual.
 */
export function blockWords(file: Uint8Array): Int32Array | undefined {
  const bytes = Buffer.isBuffer(file) ? file : Buffer.from(file.buffer, file.byteOffset, file.length)
  const closing = bytes.indexOf(CLOSING_RULE)
  if (closing === -1 || bytes.includes(CONFLICT_MARKER)) return undefined
  // In Latin-1 a character is a byte, so offsets into the text hold for the file.
  const header = bytes.toString('latin1', 0, closing)
  const tail = Math.max(0, bytes.length - TAIL_BYTES)
  const endMark = bytes.toString('latin1', tail).indexOf(END_MARK)
  if (!OPENING.test(header) || (endMark === -1 && header.includes('\ncollab_format:'))) return undefined

  const body = bytes.subarray(closing, endMark === -1 ? bytes.length : tail + endMark)
  const gist = GIST.exec(header)
  const words = wordCodes(
    gist ? [bytes.subarray(gist.index + '\ngist:'.length, gist.index + gist[0].length), body] : [body],
  )
  return words.length > 0 ? words : undefined
}
