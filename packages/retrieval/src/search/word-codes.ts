// Reads UTF-8 as a row of 32-bit codes, one for each word. No string is made, which is what lets a search get
// through tens of megabytes with no stored index.
import { pastBlockHeading } from './block-headings.js'
import { type CharacterKind, characterAt } from './characters.js'

// FNV-1a, from 0 so that a mask can start a word afresh.
const SEED = 0
const PRIME = 0x01000193
/** Rows are cut from shared slabs, since one allocation for each costs more than filling it. */
const SLAB_CODES = 1 << 20

const NUMBER_SIGN = 0x23

const OTHER = -1

/** A lower-case ASCII letter is itself, and a capital its negative. An ASCII separator but `#` is 0. */
const PLAIN = Int8Array.from({ length: 256 }, (_, byte) => {
  if (byte >= 0x80 || byte === NUMBER_SIGN) return OTHER
  const { kind, folded } = characterAt(Uint8Array.of(byte), 0)
  if (kind === 'separator') return 0
  return kind === 'digit' ? OTHER : (kind === 'upper' ? -1 : 1) * folded.charCodeAt(0)
})

interface Row {
  codes: Int32Array
  end: number
  /** Where each word starts and ends, in bytes, if that is wanted. */
  spans: number[] | undefined
}

const slab: Row = { codes: new Int32Array(0), end: 0, spans: undefined }

/** The code of a word that is already folded. */
export function codeOf(folded: string, code = SEED): number {
  for (let at = 0; at < folded.length; at++) code = Math.imul(code ^ folded.charCodeAt(at), PRIME)
  return code
}

/**
 * The words of these pieces of text, in order. `parseHTTPHeader` gives its three parts and then itself, and a run
 * of Chinese gives each character and each pair. Pushes every word's start and end onto `spans`.
 */
export function wordCodes(pieces: readonly Uint8Array[], spans?: number[]): Int32Array {
  // The densest text is `a1 a1 …`, at three codes in three bytes.
  const most = pieces.reduce((sum, piece) => sum + piece.length + 1, 0)
  if (slab.end + most > slab.codes.length) {
    slab.codes = new Int32Array(Math.max(SLAB_CODES, most))
    slab.end = 0
  }
  const start = slab.end
  slab.spans = spans
  for (const piece of pieces) {
    const view = new DataView(piece.buffer, piece.byteOffset, piece.length)
    for (let at = 0; at < piece.length; ) {
      if (spans === undefined) at = readPlainWords(view, at, slab)
      if (at < piece.length) at = readOther(piece, at, slab)
    }
  }
  return slab.codes.subarray(start, slab.end)
}

/** Lets the next row overwrite this one, if it is the latest. Fresh memory costs a search a sixth of its time. */
export function giveBack(row: Int32Array): void {
  const start = row.byteOffset / row.BYTES_PER_ELEMENT
  if (row.buffer === slab.codes.buffer && start + row.length === slab.end) slab.end = start
}

export function textWords(text: string): Int32Array {
  return wordCodes([Buffer.from(text)])
}

/**
 * The hot loop. Stops ahead of the first word that is anything but `word` or `Word` in ASCII, and of the last.
 * It takes four bytes a turn, and goes by masks (-1 in a word, 0 outside), since a branch at each word's end is
 * mispredicted: every byte stores the code so far, and `end` moves on where a word has just ended.
 */
function readPlainWords(view: DataView, from: number, row: Row): number {
  const plain = PLAIN
  const prime = PRIME | 0
  const { codes } = row
  const last = view.byteLength - 4
  let end = row.end | 0
  let code = 0
  let inWord = 0
  let at = from | 0
  while (at <= last) {
    const four = view.getInt32(at, true)
    const a = plain[four & 0xff] as number
    const b = plain[(four >> 8) & 0xff] as number
    const c = plain[(four >> 16) & 0xff] as number
    const d = plain[four >>> 24] as number
    if ((a | b | c | d) < 0) {
      // Something unusual is ahead, so this turn takes one byte.
      if (a < 0 && (a === OTHER || inWord !== 0)) break
      if (a === 0 && inWord !== 0) codes[end++] = code
      inWord = a === 0 ? 0 : -1
      code = Math.imul(code ^ Math.abs(a), prime) & inWord
      at++
      continue
    }
    const inA = (0 - a) >> 31
    const inB = (0 - b) >> 31
    const inC = (0 - c) >> 31
    const inD = (0 - d) >> 31
    codes[end] = code
    end = (end - (inWord & ~inA)) | 0
    codes[end] = code = Math.imul(code ^ a, prime) & inA
    end = (end - (inA & ~inB)) | 0
    codes[end] = code = Math.imul(code ^ b, prime) & inB
    end = (end - (inB & ~inC)) | 0
    codes[end] = code = Math.imul(code ^ c, prime) & inC
    end = (end - (inC & ~inD)) | 0
    code = Math.imul(code ^ d, prime) & inD
    inWord = inD
    at = (at + 4) | 0
  }
  row.end = end
  while (at > from && plain[view.getUint8(at - 1)] !== 0) at--
  return at
}

function readOther(bytes: Uint8Array, at: number, row: Row): number {
  if (bytes[at] === NUMBER_SIGN) return pastBlockHeading(bytes, at)
  const { kind, size } = characterAt(bytes, at)
  if (kind === 'separator' || kind === 'accent') return at + size
  return kind === 'unspaced' ? readUnspaced(bytes, at, row) : readCompound(bytes, at, row)
}

function readCompound(bytes: Uint8Array, start: number, row: Row): number {
  let whole = SEED
  let part = SEED
  let partStart = start
  let at = start
  let current = characterAt(bytes, at)
  let previous = current.kind
  while (current.kind !== 'separator' && current.kind !== 'unspaced') {
    const next = characterAt(bytes, at + current.size)
    if (at > start && startsPart(previous, current.kind, next.kind)) {
      add(row, part, partStart, at)
      part = SEED
      partStart = at
    }
    part = codeOf(current.folded, part)
    whole = partStart === start ? part : codeOf(current.folded, whole)
    if (current.kind !== 'accent') previous = current.kind
    at += current.size
    current = next
  }
  if (partStart > start) add(row, part, partStart, at)
  add(row, whole, start, at)
  return at
}

function startsPart(previous: CharacterKind, kind: CharacterKind, next: CharacterKind): boolean {
  if (kind === 'accent') return false
  if ((previous === 'digit') !== (kind === 'digit')) return true
  return kind === 'upper' && (previous === 'lower' || next === 'lower')
}

function readUnspaced(bytes: Uint8Array, start: number, row: Row): number {
  let at = start
  let previousCode = 0
  let previousStart = start
  for (let next = characterAt(bytes, at); next.kind === 'unspaced'; next = characterAt(bytes, at)) {
    const end = at + next.size
    if (at > start) add(row, codeOf(next.folded, previousCode), previousStart, end)
    previousCode = codeOf(next.folded)
    add(row, previousCode, at, end)
    previousStart = at
    at = end
  }
  return at
}

function add(row: Row, code: number, start: number, end: number): void {
  row.codes[row.end++] = code
  row.spans?.push(start, end)
}
