/** `unspaced` is a letter of a script in which spaces do not mark off words; `accent` is a mark that people omit. */
export type CharacterKind = 'separator' | 'lower' | 'upper' | 'digit' | 'unspaced' | 'accent'

export interface Character {
  kind: CharacterKind
  /** What it is compared as: `É` is `e`, and `ß` is `ss`. */
  folded: string
  /** In bytes of UTF-8. */
  size: number
}

// Korean has spaces, but joins particles to its nouns.
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u
/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and the soft hyphen. */
const ACCENTS = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u065f]|\u00ad/g
/** Letters that Unicode does not take apart, as they are typed on a keyboard without them. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' }
const NOT_TEXT: Character = { kind: 'separator', folded: '', size: 1 }

const known = new Map<number, Character>()
const ASCII = Array.from({ length: 0x80 }, (_, point) => learn(point))

export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN[letter] ?? letter)
    .normalize('NFC')
}

/** Past the end, and where the bytes are not UTF-8, this is a separator. */
export function characterAt(bytes: Uint8Array, at: number): Character {
  if (at >= bytes.length) return NOT_TEXT
  const lead = bytes[at] as number
  if (lead < 0x80) return ASCII[lead] as Character
  const size = Math.clz32(~lead << 24)
  if (size < 2 || size > 4 || at + size > bytes.length) return NOT_TEXT
  let point = lead & (0x7f >> size)
  for (let next = at + 1; next < at + size; next++) {
    const byte = bytes[next] as number
    if (byte >> 6 !== 2) return NOT_TEXT
    point = (point << 6) | (byte & 0x3f)
  }
  return known.get(point) ?? learn(point)
}

function learn(point: number): Character {
  if (point > 0x10ffff) return NOT_TEXT
  const text = String.fromCodePoint(point)
  const character = { kind: kindOf(text), folded: fold(text), size: Buffer.byteLength(text) }
  known.set(point, character)
  return character
}

function kindOf(text: string): CharacterKind {
  if (text < '\x80') return kindOfAscii(text)
  if (fold(text) === '') return 'accent'
  if (!/[\p{L}\p{M}\p{N}]/u.test(text) || /\p{Variation_Selector}/u.test(text)) return 'separator'
  if (UNSPACED.test(text)) return 'unspaced'
  if (/\p{N}/u.test(text)) return 'digit'
  return text === text.toLowerCase() ? 'lower' : 'upper'
}

function kindOfAscii(text: string): CharacterKind {
  if (/[a-z]/.test(text)) return 'lower'
  if (/[A-Z]/.test(text)) return 'upper'
  return /\d/.test(text) ? 'digit' : 'separator'
}
