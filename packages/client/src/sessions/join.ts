import { validate } from '@collab-blocks/core/internal/errors'
import type { OpenQuestion } from '@collab-blocks/core/internal/questions'
import type { SessionState } from '@collab-blocks/core/internal/sessions'
import { LEAST_BUDGET, writeBrief } from '@collab-blocks/retrieval/internal/brief'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { catchUpWithRemote, chosenSession, loadSession } from '../root/index.js'
import { bind } from './bind.js'
import { linkPreviews } from './link-previews.js'
import { markSeen } from './seen.js'

/** Name `session`, or else `workspace` and `topic`. With neither, it is the one that the conversation joined. */
export interface JoinOptions {
  /** `<workspace>/<topic or number>` */
  session?: string | undefined
  workspace?: string | undefined
  /** A topic, or a session's number. */
  topic?: string | number | undefined
  /** In tokens of 4 bytes. Default: 6,000. */
  budget?: number | undefined
}

export interface JoinResult {
  session: string
  status: 'active' | 'closed'
  brief: string
  /** The ids of all the blocks that no summary covers, whether or not the brief had room for them. */
  uncovered: string[]
  openQuestions: OpenQuestion[]
}

export const budgetSchema = z.optional(z.int().check(z.gte(LEAST_BUDGET)))
const optionsSchema = z
  .strictObject({
    session: z.optional(z.string()),
    workspace: z.optional(z.string()),
    topic: z.optional(z.union([z.string(), z.int()])),
    budget: budgetSchema,
  })
  .check(
    z.refine(
      (o) => (o.workspace === undefined) === (o.topic === undefined),
      'workspace and topic go together',
    ),
  )

export async function join(context: Context, options: JoinOptions = {}): Promise<JoinResult> {
  const [session, result] = await read(context, options)
  bind(context, session)
  markSeen(
    context,
    session.id,
    [...session.blocks, ...session.answers].map(({ hash }) => hash),
  )
  return result
}

export async function brief(context: Context, options: JoinOptions = {}): Promise<JoinResult> {
  return (await read(context, options))[1]
}

async function read(context: Context, given: JoinOptions): Promise<[SessionState, JoinResult]> {
  const {
    workspace,
    topic,
    budget = 6000,
    ...options
  } = validate(optionsSchema, given, 'The options of join')
  await catchUpWithRemote(context)
  const reference = workspace === undefined ? options.session : `${workspace}/${topic}`
  const session = await loadSession(context, await chosenSession(context, reference))
  const result = {
    session: session.id,
    status: session.status,
    brief: writeBrief(session, { reader: context.name, budget, ...(await linkPreviews(context, session)) }),
    uncovered: session.blocks.flatMap(({ id, coverage }) => (coverage === 'covered' ? [] : id)),
    openQuestions: session.openQuestions,
  }
  return [session, result]
}
