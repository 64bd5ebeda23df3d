import type { SpokenMessage } from '../messages/message.js'
import { slugOf } from '../names/slug.js'
import { quoteTeammate } from '../text/quote.js'
import { shortTime } from '../text/time.js'

type Shown = Pick<SpokenMessage, 'id' | 'from' | 'ts' | 'text' | 'auto'> & { to?: string | null }

/** `2026-03-14 14:20 UTC, ana to bo (0mmq7x2k04f9a1c7e)`. Its names are slugs, so it needs no quoting. */
export function headingOf({ id, from, to, ts, auto }: Shown): string {
  const names = to ? `${slugOf(from)} to ${slugOf(to)}` : slugOf(from)
  return `${shortTime(new Date(ts).toISOString())} UTC, ${names}${auto ? ', automatic reply' : ''} (${id})`
}

/** Goes after `QUOTE_NOTICE`. */
export function messageForModel(message: Shown): string {
  return `${headingOf(message)}\n${quoteTeammate(message.from, message.text)}`
}
