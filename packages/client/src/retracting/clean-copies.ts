// Code copies people's words into extracts, adopted views and answers. Each such event gives way to a cleaned
// version that keeps its author, place and id. What a teammate wrote in their own words is never changed.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Event, type EventBody, ofKind, rewriteEvent } from '@collab-blocks/core/internal/events'
import type { SessionState } from '@collab-blocks/core/internal/sessions'
import { encodeText } from '@collab-blocks/core/internal/text'
import type { WorkspaceState } from '@collab-blocks/core/internal/workspaces'
import type { Context } from '../context/context.js'
import { sessionExtract } from '../journey/extracts.js'
import { ticketFile } from '../journey/tickets.js'
import { redactView } from '../root/adopt-view.js'
import { loadSession, loadWorkspace } from '../root/index.js'
import type { CreatedBlock } from '../saving/create-block.js'
import type { Target } from './find-target.js'
import type { Secret } from './secret.js'

/** The caller holds the lock, and its settling deletes the earlier versions. */
export async function cleanCopies(
  context: Context,
  { id, what, session, workspace }: Target,
  replacement: CreatedBlock | undefined,
  secret: Secret | undefined,
): Promise<void> {
  if (session && what === 'block') {
    await redoExtracts(context, await loadSession(context, session), replacement)
    await dropCitations(context, await loadWorkspace(context, workspace), id)
  }
  if (secret === undefined) return
  const homes = [
    await loadWorkspace(context, workspace),
    ...(session ? [await loadSession(context, session)] : []),
  ]
  for (const event of homes.flatMap(({ facts }) => facts.events))
    await rewrite(context, event, await withoutSecret(event, secret, event.author === context.identity()))
  cleanDrafts(context, secret)
}

async function rewrite(context: Context, event: Event, changes: Partial<EventBody>): Promise<void> {
  if (JSON.stringify({ ...event, ...changes }) === JSON.stringify(event)) return
  const { path, text } = rewriteEvent(event, changes)
  await (await context.transport()).create(path, encodeText(text))
}

/** An extract is put together again from the blocks that are left. */
async function redoExtracts(
  context: Context,
  session: SessionState,
  replacement?: CreatedBlock,
): Promise<void> {
  const { events, retracted } = session.facts
  for (const event of ofKind(events, 'checkpoint', 'closed')) {
    if (!event.extract || !event.covers.some((hash) => retracted.has(hash))) continue
    const blocks = session.blocks.filter(
      ({ hash }) => event.covers.includes(hash) || hash === replacement?.hash,
    )
    const { redactionFor } = await import('../context/redaction.js')
    const text = await sessionExtract(session, blocks, (await redactionFor(context)).redact)
    await rewrite(context, event, { text, covers: blocks.map(({ hash }) => hash) })
  }
}

/** An extract of patterns quotes a block on a line that names it, and may take its heading from that line. */
async function dropCitations(context: Context, { facts }: WorkspaceState, id: string): Promise<void> {
  for (const event of ofKind(facts.events, 'reflected')) {
    if (!event.extract) continue
    const candidate = /^- .*(?:\n {2,}- .*)+\n?/gm
    const text = event.text.replace(candidate, (lines) => (lines.includes(`]], ${id}: `) ? '' : lines))
    await rewrite(context, event, { text })
  }
}

async function withoutSecret(
  event: Event,
  { removeFrom }: Secret,
  isOwn: boolean,
): Promise<Partial<EventBody>> {
  switch (event.kind) {
    case 'adopted':
      return { text: await redactView(event.text, async (texts) => texts.map(removeFrom)) }
    case 'resolved':
      return { question: removeFrom(event.question), answer: isOwn ? removeFrom(event.answer) : event.answer }
    case 'opened':
      return isOwn ? { goal: removeFrom(event.goal) } : {}
    case 'checkpoint':
    case 'closed':
    case 'reflected':
      return isOwn || event.extract ? { text: removeFrom(event.text) } : {}
    default:
      return {}
  }
}

/** A summary that failed its checks is kept on this machine. */
function cleanDrafts(context: Context, secret: Secret): void {
  const folder = dirname(ticketFile(context, '', 'md'))
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const text = name.endsWith('.md') ? readFileSync(join(folder, name), 'utf8') : ''
    if (secret.isIn(text)) writeFileSync(join(folder, name), secret.removeFrom(text))
  }
}
