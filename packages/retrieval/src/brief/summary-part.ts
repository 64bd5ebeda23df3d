import { byteLength, clip, quoteTeammate } from '@collab-blocks/core/internal/text'
import { mostThatFit, type Part } from './part.js'
import { sharesOf } from './shares.js'

const SHORTEST_SECTION_BYTES = 100
const WHERE_THINGS_STAND = /^#+ (?:current|final) state/i

/** A summary that is too long loses the end of each section, and not its last sections, which matter most. */
export function summaryPart(title: string, from: string, summary: string, weight: number): Part {
  const sections = summary.split(/\n+(?=#{1,3} )/)
  const demands = sections.map((text) => ({
    bytes: byteLength(text),
    weight: WHERE_THINGS_STAND.test(text) ? 4 : 1,
  }))
  const framed = (text: string): string => `${title}\n${quoteTeammate(from, text)}`

  function shortened(bytes: number): string {
    const count = Math.floor(bytes / SHORTEST_SECTION_BYTES)
    if (count === 0) return ''
    const shares = sharesOf(demands.slice(-count), bytes)
    return framed(
      sections
        .slice(-count)
        .map((text, index) => clip(text, shares[index] ?? 0))
        .join('\n\n'),
    )
  }

  return {
    weight,
    within(bytes) {
      const whole = framed(summary)
      if (byteLength(whole) <= bytes) return { text: whole }
      const kept = mostThatFit(Math.max(0, bytes), (size) => byteLength(shortened(size)) <= bytes)
      return { text: shortened(kept), leftOut: 'the whole summary: collab summary' }
    },
  }
}
