import type {
  ClaimResult,
  Delivery,
  MessageView,
  Peer,
  PeersResult,
  ReadResult,
  ReleaseResult,
  SendResult,
} from '@collab-blocks/client'
import { headingOf } from '@collab-blocks/core/internal/board'
import { slugOf } from '@collab-blocks/core/internal/names'
import {
  clip,
  counted,
  oneLine,
  QUOTE_NOTICE,
  quoteTeammate,
  shortTime,
} from '@collab-blocks/core/internal/text'
import { describeRedactions, lines } from '../text/receipt.js'

const MOST_PEERS = 50
const MOST_CLAIMS = 20
const STATUS_BYTES = 300

/** How teammates' words are set off from ours. */
export interface Quoting {
  notice?: string
  quote(from: string, text: string): string
}

export const FOR_MODEL: Quoting = { notice: QUOTE_NOTICE, quote: quoteTeammate }
export const FOR_PERSON: Quoting = { quote: (_, text) => text.replace(/^/gm, '  ') }

const utc = (time: string): string => `${shortTime(new Date(time).toISOString())} UTC`
const staleNote = ({ reached, carrier }: { reached: boolean; carrier: string }): string | false =>
  !reached && `This is what this machine already had, since ${carrier} is out of reach.`

function describeDelivery({ sync, carrier, isUnshared }: Delivery): string {
  if (sync === 'queued')
    return `Queued for ${carrier}. It goes with the next command, or while collab watch or collab mcp runs.`
  return isUnshared ? 'Sent to the default root, a folder that only this machine has.' : `Sent to ${carrier}.`
}

export function describeSent(sent: SendResult): string {
  const what = `Message ${sent.id}${sent.to ? `, for ${sent.to}` : ''}.`
  return lines(`${what} ${describeDelivery(sent)}`, describeRedactions(sent.redactions))
}

export function describeMessage(message: MessageView, { quote }: Quoting): string {
  return `${headingOf(message)}\n${quote(message.from, message.text)}`
}

export function describeMessages(result: ReadResult, quoting: Quoting): string {
  const { messages, hasEarlier, queued, carrier } = result
  return lines(
    messages.length === 0 ? `No messages on ${carrier}.` : quoting.notice,
    hasEarlier && `There are earlier ones: collab read --limit ${messages.length + 20}`,
    ...messages.map((message) => describeMessage(message, quoting)),
    staleNote(result),
    queued > 0 && `Still queued: ${counted(queued, 'message')} of yours.`,
  )
}

export function describePeers(result: PeersResult, quoting: Quoting): string {
  const { peers, carrier } = result
  return lines(
    peers.length === 0 && `Nobody has written on ${carrier} in the last day.`,
    peers.some((peer) => factsOn(peer).length > 0) && quoting.notice,
    ...peers.slice(0, MOST_PEERS).map((peer) => describePeer(peer, quoting)),
    peers.length > MOST_PEERS && `And ${peers.length - MOST_PEERS} more: collab peers --json`,
    staleNote(result),
  )
}

function describePeer(peer: Peer, { quote }: Quoting): string {
  const { name, isMe, online, lastSeen } = peer
  const presence = [online ? 'here' : 'away', ...(lastSeen ? [`last wrote ${utc(lastSeen)}`] : [])].join(', ')
  const facts = factsOn(peer)
  return lines(
    `${slugOf(name)}${isMe ? ' (you)' : ''}: ${presence}`,
    facts.length > 0 && quote(name, facts.join('\n')),
  )
}

function factsOn({ status, activity, claims }: Peer): string[] {
  return [
    ...(status ? [`${clip(oneLine(status.text), STATUS_BYTES)} (${utc(status.ts)})`] : []),
    ...(activity ? [`Last did: ${clip(oneLine(activity.text), STATUS_BYTES)} (${utc(activity.ts)})`] : []),
    ...claims.slice(0, MOST_CLAIMS).map(claimLine),
    ...(claims.length > MOST_CLAIMS
      ? [`And ${claims.length - MOST_CLAIMS} more claims: collab peers --json`]
      : []),
  ]
}

const claimLine = ({ glob, project, until }: Peer['claims'][number]): string =>
  `Claims ${glob} in ${project} until ${utc(until)}`

export function describeClaim(claim: ClaimResult, { notice, quote }: Quoting): string {
  const { globs, project, until, overlaps } = claim
  return lines(
    `Claimed ${globs.join(', ')} in ${project} until ${utc(until)}. ${describeDelivery(claim)}`,
    overlaps.length > 0 && notice,
    ...overlaps
      .slice(0, MOST_CLAIMS)
      .map((it) => `It overlaps a claim by ${slugOf(it.by)}:\n${quote(it.by, claimLine(it))}`),
    overlaps.length > MOST_CLAIMS && `And ${overlaps.length - MOST_CLAIMS} more: collab peers`,
  )
}

export function describeRelease(release: ReleaseResult): string {
  const { globs, project } = release
  if (globs.length === 0) return `You hold no claim in ${project}.`
  return `Released ${globs.join(', ')} in ${project}. ${describeDelivery(release)}`
}
