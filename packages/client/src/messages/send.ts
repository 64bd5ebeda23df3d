import { kindOf } from '@collab-blocks/core/internal/board'
import { validate } from '@collab-blocks/core/internal/errors'
import { checkTextSize, type SpokenMessage } from '@collab-blocks/core/internal/messages'
import { toName } from '@collab-blocks/core/internal/names'
import type { RedactionCounts } from '@collab-blocks/core/internal/redaction'
import { toLf } from '@collab-blocks/core/internal/text'
import * as z from 'zod/mini'
import type { Context } from '../context/index.js'
import { redactText } from '../context/redaction.js'
import { envelope } from '../mailbox/outbox.js'
import { type Delivery, deliver, enqueue } from './post.js'
import { onChannel, stationOf } from './station.js'

const sendOptions = z.strictObject({
  text: z.string().check(z.regex(/\S/, 'must not be empty')),
  /** Addresses one person. Everyone on the channel can still read it. */
  to: z.optional(z.string()),
  /** Marks a reply that no person saw, which nothing may answer automatically. */
  auto: z.optional(z.boolean()),
  replyTo: z.optional(z.array(z.string())),
})

export type SendOptions = z.input<typeof sendOptions>

export interface MessageView {
  id: string
  from: string
  to: string | null
  kind: SpokenMessage['kind']
  text: string
  ts: string
  auto?: boolean
  replyTo?: string[]
}

export interface SendResult extends MessageView, Delivery {
  redactions: RedactionCounts
}

export function viewOf({ id, from, to, kind, text, ts, auto, replyTo }: SpokenMessage): MessageView {
  return { id, from, to: to ?? null, kind, text, ts, ...(auto && { auto }), ...(replyTo && { replyTo }) }
}

export async function send(context: Context, options: SendOptions): Promise<SendResult> {
  const { text: typed, to, ...reply } = validate(sendOptions, options, 'The options of send')
  checkTextSize(typed)
  const station = await stationOf(context)
  const { text, redactions } = await redactText(context, toLf(typed))
  const message: SpokenMessage = {
    ...envelope(station.name),
    ...reply,
    to: to === undefined ? undefined : toName(to, 'name'),
    kind: kindOf(text),
    text,
  }
  if (station.conversation) station.mailbox.markSent(station.conversation, message.id)
  await enqueue(station, message)
  const delivery = await onChannel(station, (channel) => deliver(station, channel))
  return { ...viewOf(message), ...delivery, redactions }
}
