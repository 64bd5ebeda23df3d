import type { Block } from '../blocks/block.js'
import type { Event, EventOf } from '../events/event.js'

/** What must be neither read nor kept, also if a stale copy brings it back. */
export interface Withdrawal {
  hasBlock(block: Block): boolean
  /** True if it was retracted, or if a later version has taken its place. */
  hasEvent(event: Event): boolean
  /** The content hashes of retracted hand edits. */
  edits: Set<string>
}

export function withdrawalBy(
  retractions: readonly EventOf<'retracted'>[],
  events: readonly Event[],
): Withdrawal {
  const own = new Set(retractions.map(({ author, target }) => `${author} ${target}`))
  // An edit has no known author, and several people may each have adopted it.
  const edits = new Set(retractions.flatMap(({ what, id }) => (what === 'adopted' && id) || []))
  const replaced = new Set(events.flatMap(({ versions }) => versions.slice(0, -1)))
  return {
    edits,
    hasBlock: ({ participant, hash }) => own.size > 0 && own.has(`${participant} ${hash}`),
    hasEvent: (event) =>
      replaced.has(event.versions.at(-1) ?? '') ||
      (event.kind === 'adopted' && edits.has(event.content)) ||
      ('covers' in event && own.has(`${event.author} ${event.hash}`)),
  }
}
