export type LinkTarget =
  | { kind: 'session-number'; number: number }
  | { kind: 'session-folder'; number: number; topic: string }
  | { kind: 'patterns' }
  | { kind: 'block'; id: string }
  | { kind: 'unknown' }

// Three digits or more, as in the landing note's name: no editor would find `[[session-2]]`.
const SESSION = /^session-(\d{3}|[1-9]\d{3,8})(?:_([^/\\]+))?$/
const BLOCK = /^[^/\\]+_\d{8}t\d{6}z[^/\\]*$/

/** What a link's target names, going by its form alone. Like editors, it ignores letter case and a `.md`. */
export function classifyTarget(target: string): LinkTarget {
  const written = target.normalize('NFC').replace(/\.md$/i, '')
  const name = nameKey(written)
  const [, digits, topic] = SESSION.exec(name) ?? []
  if (digits && topic) return { kind: 'session-folder', number: Number(digits), topic }
  if (digits) return { kind: 'session-number', number: Number(digits) }
  if (name === '_patterns') return { kind: 'patterns' }
  return BLOCK.test(name) ? { kind: 'block', id: written } : { kind: 'unknown' }
}

/** Equal for two spellings that an editor takes for one file name. */
export function nameKey(name: string): string {
  return name.toLowerCase().normalize('NFC')
}
