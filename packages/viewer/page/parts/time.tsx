import type { VNode } from 'preact'

const DAY = { day: 'numeric', month: 'short' } as const
const CLOCK = { hour: 'numeric', minute: '2-digit' } as const
const THIS_YEAR = new Intl.DateTimeFormat(undefined, { ...DAY, ...CLOCK })
const OTHER_YEAR = new Intl.DateTimeFormat(undefined, { ...DAY, ...CLOCK, year: 'numeric' })

/** In the reader's language and time zone. */
export function Time({ of }: { of: string }): VNode {
  const date = new Date(of)
  const format = date.getFullYear() === new Date().getFullYear() ? THIS_YEAR : OTHER_YEAR
  return (
    <time dateTime={of} title={of}>
      {Number.isNaN(date.getTime()) ? of : format.format(date)}
    </time>
  )
}
