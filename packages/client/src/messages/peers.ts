import { type Claim, claimsOf, standingsOf } from '@collab-blocks/core/internal/board'
import type { Message } from '@collab-blocks/core/internal/messages'
import { slugOf } from '@collab-blocks/core/internal/names'
import { compareText } from '@collab-blocks/core/internal/text'
import type { Context } from '../context/index.js'
import { readBoards } from '../mailbox/inbox.js'
import { queuedFor } from './exchange.js'
import { catchUp } from './post.js'
import { onChannel, type Station, stationOf } from './station.js'

export interface Peer {
  name: string
  isMe: boolean
  /** Connected to the hub or NATS. On the shared root: wrote in the last half hour. */
  online: boolean
  lastSeen: string | null
  /** Their last `STATUS:` or `DONE:`. */
  status: { text: string; ts: string } | null
  activity: { text: string; ts: string } | null
  claims: Claim[]
}

export interface PeersResult {
  /** Those who are here, and then those who wrote in the last day. */
  peers: Peer[]
  reached: boolean
  carrier: string
}

/** What this machine knows of who does what, with what we said and have yet to send. */
export function boardAt(station: Station): Message[] {
  // A queued note is not redacted yet.
  const unsent = queuedFor(station).filter(({ kind }) => kind !== 'activity')
  return [...(readBoards(station.mailbox.folder)[station.carrier] ?? []), ...unsent]
}

export async function peers(context: Context): Promise<PeersResult> {
  const station = await stationOf(context)
  return onChannel(station, async (channel) => {
    const reached = await catchUp(station, channel)
    const here = reached ? await channel.peers() : []
    const [board, now] = [boardAt(station), Date.now()]
    const [standings, claims] = [standingsOf(board, now), claimsOf(board, now)]
    const names = new Map([...standings.map(({ name }) => name), ...here].map((name) => [slugOf(name), name]))
    const said = (message?: Message): Peer['status'] =>
      message ? { text: message.text, ts: message.ts } : null
    const peers = [...names].map(([slug, name]): Peer => {
      const isTheirs = (other: string): boolean => slugOf(other) === slug
      const standing = standings.find((it) => isTheirs(it.name))
      return {
        name,
        isMe: isTheirs(station.name),
        online: here.some(isTheirs),
        lastSeen: standing?.lastSeen ?? null,
        status: said(standing?.status),
        activity: said(standing?.activity),
        claims: claims.filter(({ by }) => isTheirs(by)),
      }
    })
    peers.sort((a, b) => Number(b.online) - Number(a.online) || compareText(a.name, b.name))
    return { peers, reached, carrier: station.carrier }
  })
}
