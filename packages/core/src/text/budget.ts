export const BYTES_PER_TOKEN = 4

export function byteLength(text: string): number {
  return Buffer.byteLength(text)
}

/** The longest start of a text that fits in `bytes` of UTF-8, never ending inside a character. */
export function startWithin(text: string, bytes: number): string {
  if (bytes <= 0) return ''
  const room = new Uint8Array(Math.min(Math.floor(bytes), text.length * 3))
  return text.slice(0, new TextEncoder().encodeInto(text, room).read)
}

/** The text, or its start and an ellipsis, in at most `bytes`. */
export function clip(text: string, bytes: number): string {
  return byteLength(text) <= bytes ? text : `${startWithin(text, bytes - 3).trimEnd()}…`
}

/** The last items whose sizes add up to at most `room`. */
export function lastWithin<Item>(
  items: readonly Item[],
  room: number,
  sizeOf: (item: Item) => number,
): Item[] {
  let used = 0
  const firstTooMany = items.findLastIndex((item) => {
    used += sizeOf(item)
    return used > room
  })
  return items.slice(firstTooMany + 1)
}
