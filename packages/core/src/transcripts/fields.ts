// Transcript formats are their hosts' own and change often, so readers pick the fields that they
// understand, and a field of another type reads as absent.
export type Fields = Readonly<Record<string, unknown>>

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {}
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : []
}

export function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : ''
}

/** Every host writes a message's content as a string, or as parts of which some have a `text`. */
export function partsOf(content: unknown): Fields[] {
  const parts: unknown[] = Array.isArray(content) ? content : [content]
  return parts.map((part) => (typeof part === 'string' ? { type: 'text', text: part } : fieldsOf(part)))
}

export function textOf(content: unknown): string {
  return partsOf(content)
    .map((part) => stringOf(part.text))
    .filter(Boolean)
    .join('\n\n')
}

/** A copy, since V8 keeps the whole of a string in memory for as long as a slice of it lives. */
export function detached(text: string): string {
  return JSON.parse(JSON.stringify(text))
}
