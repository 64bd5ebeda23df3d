import type { Operation, Warned } from '../context/operation.js'
import type { ClaimOptions, ClaimResult, ReleaseOptions, ReleaseResult } from './claims.js'
import type { PeersResult } from './peers.js'
import type { FollowOptions, FollowResult, ReadOptions, ReadResult } from './read.js'
import type { SendOptions, SendResult } from './send.js'

export interface MessageMethods {
  /** With the carrier down, the message is queued on disk, and goes with the next of these calls. */
  send(options: SendOptions): Promise<SendResult & Warned>
  /** The latest messages, by default 20. */
  read(options?: ReadOptions): Promise<ReadResult & Warned>
  /** The latest messages and then each new one, across outages, until the loop ends or the signal aborts. */
  follow(options?: FollowOptions): Promise<FollowResult & Warned>
  /** Who is here, with their last status and their claims. */
  peers(): Promise<PeersResult & Warned>
  /** Takes an advisory lease on paths of the project that holds `cwd`. */
  claim(options: ClaimOptions): Promise<ClaimResult & Warned>
  release(options?: ReleaseOptions): Promise<ReleaseResult & Warned>
}

export function messageMethods(operation: Operation): MessageMethods {
  return {
    send: operation(async () => (await import('./send.js')).send),
    read: operation(async () => (await import('./read.js')).read),
    follow: operation(async () => (await import('./read.js')).follow),
    peers: operation(async () => (await import('./peers.js')).peers),
    claim: operation(async () => (await import('./claims.js')).claim),
    release: operation(async () => (await import('./claims.js')).release),
  }
}
