import { type Fields, stringOf } from './fields.js'
import type { Agent, Transcript, Utterance } from './transcript.js'

export type Place = Pick<Utterance, 'id' | 'offset' | 'at'>

/** What a tool call changes. `target` is a file's path after "Wrote", "Edited" or "Deleted". */
export interface Change {
  verb: 'Wrote' | 'Edited' | 'Deleted' | 'Ran:' | 'Called'
  target: string
}

export interface Speech {
  /**
   * A `prompt` is typed at the input line, and an `answer` into a dialog. `collab` opens an exchange
   * of our own, which lasts until the next prompt, or until a background task's report wakes the agent.
   */
  kind: 'prompt' | 'answer' | 'reply' | 'collab' | 'wake'
  text: string
}

export type Action = Place & Change & { kind: 'action'; hasSucceeded: boolean }
export type Entry = (Place & Speech) | Action

/** Reads the records of one agent's format. */
export interface Dialect {
  agent: Agent
  add(record: Fields, offset: number): void
  /** The entries are in order, without those that were rewound. */
  finish(): { entries: Entry[]; cwd?: string }
}

export function placeOf(id: string, offset: number, { timestamp }: Fields): Place {
  return { id, offset, at: stringOf(timestamp) || undefined }
}

// These spell out their fields: built by spreading, the entries of a long transcript took a third more memory.

/** The place of one part of a record. */
export function partAt({ id, offset, at }: Place, index: number): Place {
  return { id: `${id}:${index}`, offset, at }
}

export function speechAt({ id, offset, at }: Place, { kind, text }: Speech): Place & Speech {
  return { id, offset, at, kind, text }
}

export function actionsAt(place: Place, changes: Change[], hasSucceeded: boolean): Action[] {
  return changes.map(({ verb, target }, index) => {
    const { id, offset, at } = partAt(place, index)
    return { id, offset, at, kind: 'action', verb, target, hasSucceeded }
  })
}

const OWN_COMMAND = /^[/$](?:collab[\w-]*:)?(?:collab|collaborate|collab-session)(?:\s|$)/

export function promptOf(text: string): Speech {
  return OWN_COMMAND.test(text) ? { kind: 'collab', text: '' } : { kind: 'prompt', text }
}

// The transcript may come from another system than ours, so either separator counts.
function relativeTo(cwd: string | undefined, path: string): string {
  const folder = `${cwd?.replaceAll('\\', '/').replace(/\/$/, '')}/`
  const slashed = path.replaceAll('\\', '/')
  return cwd && slashed.startsWith(folder) ? slashed.slice(folder.length) : path
}

export function shareable(
  agent: Agent,
  entries: Entry[],
  cwd: string | undefined,
): Pick<Transcript, 'utterances' | 'files'> {
  const utterances: Utterance[] = []
  const files = new Map<string, string>()
  let isOwnExchange = false
  for (const entry of entries) {
    const { kind, id, offset, at } = entry
    if (kind === 'collab' || kind === 'prompt' || kind === 'wake') isOwnExchange = kind === 'collab'
    if (isOwnExchange) continue
    if (entry.kind !== 'action') {
      const role = kind === 'reply' ? agent : 'human'
      if (entry.text) utterances.push({ id, offset, at, role, text: entry.text, isAction: false })
    } else if (entry.hasSucceeded) {
      const { verb, target } = entry
      const shown = verb === 'Ran:' ? target : relativeTo(cwd, target).replace(/[\r\n]/g, ' ')
      utterances.push({ id, offset, at, role: agent, text: `${verb} ${shown}`, isAction: true })
      if (verb === 'Wrote' || verb === 'Edited') files.set(target, id)
      if (verb === 'Deleted') files.delete(target)
    }
  }
  return { utterances, files: Array.from(files, ([path, utterance]) => ({ path, utterance })) }
}

/** Drops the blank lines around a text, but not the indentation of its first line. */
export function withoutMargins(text: string): string {
  const start = text.length - text.trimStart().length
  return text.slice(text.lastIndexOf('\n', start) + 1).trimEnd()
}
