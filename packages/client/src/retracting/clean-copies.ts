// Code copies people's words into extracts, adopted views and answers. Each such event gives way to a cleaned
// version that keeps its author, place and id. What a teammate wrote in their own words is never changed.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Event, type EventBody, ofKind, rewriteEvent } from '@collab-blocks/core/internal/events'
import type { SessionState } from '@collab-blocks/core/internal/sessions'
import { encodeText } from '@collab-blocks/core/internal/text'
import type { WorkspaceState } from '@collab-blocks/core/internal/workspaces'
import { gatherEvidence } from '@collab-blocks/retrieval/internal/reflection'
import type { Context } from '../context/context.js'
import { redactionFor } from '../context/redaction.js'
import { patternsExtract, sessionExtract } from '../journey/extracts.js'
import { ticketFile } from '../journey/tickets.js'
import { redactView } from '../root/adopt-view.js'
import { loadSession, loadSessions, loadWorkspace } from '../root/index.js'
import type { CreatedBlock } from '../saving/create-block.js'
import type { Home, Target } from './find-target.js'
import type { Secret } from './secret.js'

/** The caller holds the lock, and its settling deletes the earlier versions. */
export async function cleanCopies(
  context: Context,
  { session, workspace }: Target,
  replacement: CreatedBlock | undefined,
  secret: Secret | undefined,
): Promise<void> {
  if (session) await redoExtracts(context, await loadSession(context, session), replacement)
  if (secret) {
    if (session) await takeOut(context, await loadSession(context, session), secret)
    await takeOut(context, await loadWorkspace(context, workspace), secret)
    cleanDrafts(context, secret)
  }
  if (session) await redoPatternExtracts(context, await loadWorkspace(context, workspace), session.id)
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
    const text = await sessionExtract(session, blocks, (await redactionFor(context)).redact)
    await rewrite(context, event, { text, covers: blocks.map(({ hash }) => hash) })
  }
}

async function redoPatternExtracts(
  context: Context,
  { facts, sessions }: WorkspaceState,
  changed: string,
): Promise<void> {
  for (const event of ofKind(facts.events, 'reflected')) {
    if (!event.extract || !event.covers.includes(changed)) continue
    const covered = await loadSessions(
      context,
      sessions.filter(({ id }) => event.covers.includes(id)),
    )
    const text = await patternsExtract(
      gatherEvidence(covered),
      sessions,
      (await redactionFor(context)).redact,
    )
    await rewrite(context, event, { text })
  }
}

async function takeOut(context: Context, { facts }: Home, secret: Secret): Promise<void> {
  for (const event of facts.events)
    await rewrite(context, event, await withoutSecret(event, secret, event.author === context.identity()))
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
