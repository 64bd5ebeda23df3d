import { MAX_CLAIM_MS } from '@collab-blocks/core/internal/board'
import { type Channel, readToEnd } from '@collab-blocks/core/internal/channel'
import { type CollabError, fileFailure, messageOf } from '@collab-blocks/core/internal/errors'
import { checkMessage, type Message } from '@collab-blocks/core/internal/messages'
import type { Queued } from '../mailbox/outbox.js'
import { noteRedactor } from './redact-notes.js'
import type { Station } from './station.js'
import { storedCursor, takeIn } from './take-in.js'

/** How long these are worth sending. A note says what someone is doing now, and later it would only mislead. */
const LIFE_MS: Partial<Record<Message['kind'], number>> = {
  activity: 10 * 60_000,
  claim: MAX_CLAIM_MS,
  release: MAX_CLAIM_MS,
}
/** Small, so that a rate limit lets a long queue out bit by bit. The root takes all in one commit. */
const LIVE_BATCH = 16
/** These pass by themselves, so they are no failure of a command. */
const PASSING = ['unreachable', 'root-missing', 'rate-limited', 'locked']

export function isPassing({ code }: CollabError): boolean {
  return PASSING.includes(code)
}

function outgoing({ mailbox, carrier }: Station): Queued[] {
  return mailbox.outbox.list().filter((queued) => (queued.carrier ?? carrier) === carrier)
}

export function queuedFor(station: Station): Message[] {
  return outgoing(station).map(({ message }) => message)
}

/** Sends what is queued, oldest first. Returns what stopped it, if anything did. */
export async function flush(station: Station, channel: Channel): Promise<CollabError | undefined> {
  const { outbox } = station.mailbox
  dropExpired(station)
  const unsent = await readyToSend(station)
  try {
    while (unsent.length > 0) {
      const batch = unsent.splice(0, station.isLive ? LIVE_BATCH : unsent.length)
      await channel.send(batch)
      for (const { id } of batch) outbox.remove(id)
    }
    return undefined
  } catch (error) {
    return fileFailure(`send to ${station.carrier}`, error)
  }
}

/** Brings what is new into the inbox. False if that came from a local copy of the root. */
async function fetchNew(station: Station, channel: Channel): Promise<boolean> {
  for (;;) {
    const from = storedCursor(station)
    const { messages, cursor, warnings = [], isStale } = await readToEnd(channel, from)
    if (!(await takeIn(station, messages, from, cursor))) continue
    for (const warning of warnings) station.context.warn(warning)
    return !isStale
  }
}

export interface Exchanged {
  /** Whether the inbox now has everything that the carrier has. */
  isCurrent: boolean
  problem?: CollabError
}

/** Flushes the outbox and fetches into the inbox. It reports a failure, and never throws one. */
export async function exchange(station: Station, channel: Channel): Promise<Exchanged> {
  try {
    dropExpired(station)
    // First, since a carrier that is out of reach is then waited for only once.
    const isCurrent = await fetchNew(station, channel)
    if (!isCurrent || queuedFor(station).length === 0) return { isCurrent }
    const problem = await flush(station, channel)
    return { isCurrent: await fetchNew(station, channel), problem }
  } catch (error) {
    return { isCurrent: false, problem: fileFailure(`fetch from ${station.carrier}`, error) }
  }
}

/** Hooks queue without checking, and one bad entry must not block the queue for good. */
async function readyToSend(station: Station): Promise<Message[]> {
  const redacted = noteRedactor(station.context)
  const ready: Message[] = []
  for (const queued of outgoing(station)) {
    try {
      ready.push(checkMessage(await redacted(queued)))
    } catch (error) {
      station.context.warn(`A queued message was dropped. ${messageOf(error)}`)
      station.mailbox.outbox.remove(queued.message.id)
    }
  }
  return ready
}

/** Also those for another carrier, which would otherwise fill the outbox for good. */
function dropExpired({ mailbox: { outbox } }: Station): void {
  for (const { id, kind, ts } of outbox.list().map(({ message }) => message)) {
    if (Date.now() - Date.parse(ts) > (LIFE_MS[kind] ?? Number.POSITIVE_INFINITY)) outbox.remove(id)
  }
}
