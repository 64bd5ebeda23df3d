export type Link =
  | { kind: 'session' | 'patterns' | 'block'; place: string; title: string; preview: string; at?: string }
  | { kind: 'broken'; reason: string }
  /** Its target may well exist, but is no part of this export. */
  | { kind: 'absent' }

/** By `linkKey`. What is not listed is no link. */
export type Links = Record<string, Link>

/** A longer text is shown as it is, with no markdown and no links. */
export const MAX_MARKDOWN_LENGTH = 100_000

/** The same for a wikilink with any alias, or none. Inside a table, the divider is written `\|`. */
export function linkKey(raw: string): string {
  return raw.replace(/\\?\|.*\]\]$/, ']]')
}
