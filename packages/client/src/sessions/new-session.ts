import { CollabError } from '@collab-blocks/core'
import { validate } from '@collab-blocks/core/internal/errors'
import { sessionLabel, sessionPlace } from '@collab-blocks/core/internal/layout'
import type { RedactionCounts } from '@collab-blocks/core/internal/redaction'
import { oneLine } from '@collab-blocks/core/internal/text'
import { type Precedent, relatedTo } from '@collab-blocks/retrieval/internal/reflection'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { redactionFor } from '../context/redaction.js'
import { typedName } from '../profiles/typed-name.js'
import {
  appendEvents,
  catchUpWithRemote,
  findWorkspace,
  loadSession,
  loadSessions,
  type Receipt,
  writeRoot,
} from '../root/index.js'
import { bind } from './bind.js'

export interface NewSessionOptions {
  workspace: string
  topic: string
  goal: string
  /** The number of the session that this one builds on. */
  prior?: number | undefined
}

export interface NewSessionResult extends Receipt {
  /** As in `shop/session-002_pricing`. */
  session: string
  goal: string
  /** Up to five dead ends and decisions of the workspace's earlier sessions that share words with the goal. */
  precedents: Precedent[]
  /** How many more do. */
  morePrecedents: number
  redactions: RedactionCounts
}

const optionsSchema = z.strictObject({
  workspace: z.string(),
  topic: z.string(),
  goal: z.string().check(z.trim(), z.minLength(1), z.maxLength(2000)),
  prior: z.optional(z.int().check(z.positive())),
})

export async function newSession(context: Context, given: NewSessionOptions): Promise<NewSessionResult> {
  const options = validate(optionsSchema, given, 'The options of new')
  context.identity()
  const redaction = await redactionFor(context)
  const [typedTopic = '', goal = ''] = (await redaction.redact([options.topic, options.goal])).map(oneLine)
  const topic = typedName(context, typedTopic, 'topic')
  await catchUpWithRemote(context)
  const earlier = await loadSessions(context, (await findWorkspace(context, options.workspace)).sessions)
  const { precedents, more: morePrecedents } = relatedTo(goal, earlier)

  const result = await writeRoot(context, async (begin) => {
    const { name, path, sessions } = await findWorkspace(context, options.workspace)
    const { prior = null } = options
    if (prior !== null && !sessions.some(({ number }) => number === prior))
      throw new CollabError('not-found', `${name} has no ${sessionLabel(prior)}.`, `See: collab list ${name}`)
    const namesake = sessions.findLast((session) => session.topic === topic)
    if (namesake) context.warn(`${namesake.id} has the same topic, so join either by its number.`)

    const place = sessionPlace(path, Math.max(0, ...sessions.map(({ number }) => number)) + 1, topic)
    begin(`Open ${place.id}`, [place.path, path, ''])
    await appendEvents(context, await loadSession(context, place), [{ kind: 'opened', goal, prior }])
    bind(context, place)
    return { session: place.id }
  })
  return { ...result, goal, precedents, morePrecedents, redactions: redaction.counts() }
}
