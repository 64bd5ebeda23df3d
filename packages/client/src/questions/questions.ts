import { validate } from '@collab-blocks/core/internal/errors'
import { toName } from '@collab-blocks/core/internal/names'
import type { OpenQuestion } from '@collab-blocks/core/internal/questions'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { catchUpWithRemote, chosenSession, loadSession } from '../root/index.js'

export interface QuestionsOptions {
  session?: string | undefined
  /** Only those that are blocked on this person, or theirs. It may be `me`. */
  for?: string | undefined
}

export interface QuestionsResult {
  session: string
  /** By impact. */
  openQuestions: OpenQuestion[]
}

const optionsSchema = z.strictObject({ session: z.optional(z.string()), for: z.optional(z.string()) })

export function personNamed(context: Context, typed: string): string {
  const name = toName(typed, 'name')
  return name === 'me' ? context.identity() : name
}

export async function questions(context: Context, given: QuestionsOptions = {}): Promise<QuestionsResult> {
  const options = validate(optionsSchema, given, 'The options of questions')
  const person = options.for === undefined ? undefined : personNamed(context, options.for)
  await catchUpWithRemote(context)
  const { id, openQuestions } = await loadSession(context, await chosenSession(context, options.session))
  return {
    session: id,
    openQuestions: openQuestions.filter(
      ({ blockedOn, owner }) => !person || blockedOn === person || owner === person,
    ),
  }
}
