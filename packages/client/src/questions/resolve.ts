import { CollabError } from '@collab-blocks/core'
import { validate } from '@collab-blocks/core/internal/errors'
import type { OpenQuestion } from '@collab-blocks/core/internal/questions'
import type { RedactionCounts } from '@collab-blocks/core/internal/redaction'
import type { SessionState } from '@collab-blocks/core/internal/sessions'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { redactText } from '../context/redaction.js'
import {
  appendEvents,
  catchUpWithRemote,
  chosenSession,
  loadSession,
  type Receipt,
  writeRoot,
} from '../root/index.js'
import { markSeen } from '../sessions/seen.js'
import { personNamed, type QuestionsResult } from './questions.js'

export interface ResolveOptions {
  session?: string | undefined
  id: string
  answer?: string | undefined
  /** Who gave the answer, if it was someone else. */
  for?: string | undefined
}

export interface ResolveResult extends QuestionsResult, Receipt {
  resolved: OpenQuestion
  redactions: RedactionCounts
}

const optionsSchema = z.strictObject({
  session: z.optional(z.string()),
  id: z
    .string()
    .check(z.regex(/^[[#]?[\da-f]{6}\]?$/i, 'expected six hex digits, as collab questions shows')),
  answer: z.optional(z.string().check(z.trim(), z.maxLength(20_000))),
  for: z.optional(z.string()),
})

export async function resolve(context: Context, given: ResolveOptions): Promise<ResolveResult> {
  const options = validate(optionsSchema, given, 'The options of resolve')
  const answeredBy = personNamed(context, options.for ?? 'me')
  const { text: answer, redactions } = await redactText(context, options.answer ?? '')
  await catchUpWithRemote(context)
  const place = await chosenSession(context, options.session)
  return writeRoot(context, async (begin) => {
    const session = await loadSession(context, place)
    const resolved = openQuestion(session, options.id.replace(/\W/g, '').toLowerCase())
    const { id, question, raisedBy } = resolved
    begin(`Resolve question ${id} in ${session.id}`, [session.path])
    const hashes = await appendEvents(context, session, [
      { kind: 'resolved', question, answer, answeredBy, raisedBy },
    ])
    markSeen(context, session.id, hashes)
    const openQuestions = session.openQuestions.filter((open) => open !== resolved)
    return { session: session.id, resolved, openQuestions, redactions }
  })
}

function openQuestion({ id: session, openQuestions, answers }: SessionState, id: string): OpenQuestion {
  const question = openQuestions.find((open) => open.id === id)
  if (question) return question
  const answer = answers.find((given) => given.id === id)
  const problem = answer
    ? `${answer.answeredBy} has already resolved ${id}.`
    : `${session} has no question ${id}.`
  throw new CollabError('not-found', problem, 'For the open ones, run: collab questions')
}
