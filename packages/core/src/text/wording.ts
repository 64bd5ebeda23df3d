export function oneLine(text: string): string {
  // A single space is left alone, which spares most lines a copy.
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim()
}

/** `1 block`, `2 blocks`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`
}

/** Drops what could steer a terminal or reorder a line: control and bidi characters, but not tabs and newlines. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '')
}

/** Orders by code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}
