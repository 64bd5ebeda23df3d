import { ofKind } from '../events/event.js'
import type { Facts } from '../facts/gather-facts.js'
import type { Summary } from '../summaries/summary.js'
import type { Meta } from './read-meta.js'
import type { SessionState } from './session-state.js'

type Fields = Pick<
  SessionState,
  | 'goal'
  | 'status'
  | 'createdBy'
  | 'createdAt'
  | 'closedBy'
  | 'closedAt'
  | 'prior'
  | 'published'
  | 'otherMetaFields'
>

/** What a session's events and its adopted `_meta.json` files say of it as a whole. */
export function sessionFields(facts: Facts, metas: readonly Meta[], summaries: readonly Summary[]): Fields {
  const openings = ofKind(facts.events, 'opened')
  const [opened] = openings
  // Two people who opened one session at once each had a goal.
  const goal = [...new Set(openings.map((event) => event.goal))].join(' · ')
  const closing = closingOf(facts, metas, summaries)
  return {
    goal: newest([goal || null, ...metas.map((meta) => meta.goal)]) ?? '',
    status: closing ? 'closed' : 'active',
    createdBy: opened?.author ?? first(metas.map((meta) => meta.created_by)),
    createdAt: opened?.at ?? first(metas.map((meta) => meta.created_at)),
    closedBy: closing?.author ?? null,
    closedAt: closing?.at ?? null,
    prior: newest([opened?.prior ?? null, ...metas.map((meta) => meta.prior_session)]),
    published: publicationOf(facts, metas),
    otherMetaFields: Object.fromEntries(metas.flatMap((meta) => Object.entries(meta))),
  }
}

function first<Value>(values: readonly (Value | null)[]): Value | null {
  return values.find((value) => value !== null) ?? null
}

/** The last value that had not been seen before, so that an edit of a stale copy does not bring an old one back. */
function newest<Value>(values: readonly (Value | null)[]): Value | null {
  return [...new Set(values)].findLast((value) => value !== null) ?? null
}

/** Nothing reopens a session: not an edit of `_meta.json`, and not the retraction of its final summary. */
function closingOf(
  facts: Facts,
  metas: readonly Meta[],
  summaries: readonly Summary[],
): { author: string | null; at: string | null } | undefined {
  const meta = metas.find(({ status }) => status === 'closed')
  return (
    ofKind(facts.events, 'closed')[0] ??
    (meta && { author: meta.closed_by, at: meta.closed_at }) ??
    summaries.find(({ isFinal, origin }) => isFinal && origin === 'skill') ??
    ofKind(facts.events, 'retracted').find(({ what }) => what === 'closed')
  )
}

function publicationOf(facts: Facts, metas: readonly Meta[]): SessionState['published'] {
  const posts = [
    ...metas.flatMap(({ published_url: url, published_discussion_id: discussionId }) =>
      url === null ? [] : { url, discussionId },
    ),
    ...ofKind(facts.events, 'published').map(({ url, discussionId }) => ({ url, discussionId })),
  ]
  return posts.at(-1) ?? null
}
