import type { Header } from './read-block.js'

const LINES = [
  '^---',
  String.raw`participant: ([^\s'"#]+)`,
  String.raw`timestamp: '([\d:TZ-]+)'`,
  String.raw`timestamp_compact: \w+`,
  String.raw`workspace: \S+`,
  String.raw`topic: \S+`,
  String.raw`session_number: \d+(?:`,
  String.raw`gist: (?:'([^\n]*)'|([^\s'"|>&*!#[{][^\n#]*)))?`,
  String.raw`collab_format: (\d+)(?:\ncollab_ordinal: \d+)?(?:\ncollab_taken: '?([\w-]+)'?)?`,
  '---\n',
]
const OWN_HEADER = new RegExp(LINES.join('\n'))

/**
 * Reads front matter that is still line for line as `writeBlock` wrote it, and is undefined for any other. For a
 * thousand blocks, the YAML parser would take longer than all the rest of a brief.
 */
export function readOwnHeader(text: string): Header | undefined {
  const match = OWN_HEADER.exec(text)
  if (match === null) return undefined
  return {
    participant: match[1],
    timestamp: match[2],
    gist: match[3]?.replaceAll("''", "'") ?? match[4],
    collab_format: match[5],
    collab_taken: match[6],
  }
}
