import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { claudeFolder, profileFiles, readBinding } from '@collab-blocks/client/internal/machine'
import { printable } from '@collab-blocks/core/internal/text'
import { ago } from '../session-start/session-card.js'
import { firstRecord } from './first-record.js'

export interface Conversation {
  id: string
  /** The directory that it started in. */
  project: string
  transcript: string
  activeAt: string
  /** The collab session that it is in. */
  session: string | null
}

const RECENT_MS = 7 * 86_400_000

/** Newest first. The project is read from each transcript, since different paths share a folder. */
function* conversationsSince(since: number): Generator<Conversation> {
  const projects = join(claudeFolder(), 'projects')
  if (!existsSync(projects)) return
  const transcripts = readdirSync(projects)
    .map((name) => join(projects, name))
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : [])),
    )
    .map((path) => ({ path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ time }) => time > since)
    .sort((a, b) => b.time - a.time)
  for (const { path, time } of transcripts) {
    const project = firstRecord(path)?.cwd
    if (project === undefined) continue
    const id = basename(path, '.jsonl')
    const session = readBinding(profileFiles(project).stateFolder, id)?.session ?? null
    yield { id, project, transcript: path, activeAt: new Date(time).toISOString(), session }
  }
}

export function latestConversation(cwd: string): Conversation | undefined {
  const here = [cwd, realpathSync(cwd)]
  for (const conversation of conversationsSince(0))
    if (here.includes(conversation.project)) return conversation
  return undefined
}

/** The latest conversation of each project that had one in the last week. */
export function recentConversations(now: number): Conversation[] {
  const latest = new Map<string, Conversation>()
  for (const found of conversationsSince(now - RECENT_MS))
    if (!latest.has(found.project)) latest.set(found.project, found)
  return [...latest.values()]
}

export function describeConversation(
  { id, project, transcript, activeAt, session }: Conversation,
  now: number,
): string {
  const facts = [id, ago(Date.parse(activeAt), now), session ? `in ${session}` : 'in no session']
  return printable(`${project}\n  ${facts.join(', ')}\n  ${transcript}`)
}
