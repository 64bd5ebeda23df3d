import { CollabError } from '@collab-blocks/core'
import { toName } from '@collab-blocks/core/internal/names'
import { clip, isoSeconds, printable } from '@collab-blocks/core/internal/text'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'

export interface FilterOptions {
  /** Only what this person wrote: a name, or `me`. */
  by?: string | undefined
  /** `2026-03-14`, an ISO 8601 time, `today`, `yesterday`, or an age such as `12h`, `3d` or `2w`. Days are UTC's. */
  since?: string | undefined
}

export const filterShape = { by: z.optional(z.string()), since: z.optional(z.string()) }

/** The options as they were understood. */
export interface Filter {
  by: string | null
  since: string | null
}

const HOUR_MS = 3_600_000
const HOURS_IN = { h: 1, d: 24, w: 24 * 7 }
const TIME = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(z|[+-]\d\d:\d\d)?)?$/

export function filterOf(context: Context, { by, since }: FilterOptions): Filter {
  const name = by === undefined ? null : toName(by, 'name')
  return {
    by: name === 'me' ? context.identity() : name,
    since: since === undefined ? null : isoSeconds(startOf(since, context.now())),
  }
}

/** `when` is in ms since 1970. What has no known time is not "since" anything. */
export function admitter({ by, since }: Filter): (who: string, when: number) => boolean {
  const start = since === null ? undefined : Date.parse(since)
  return (who, when) => (by === null || who === by) && (start === undefined || when >= start)
}

/** A misspelt name would otherwise look like a colleague with nothing to say. */
export function warnOfStranger(context: Context, { by }: Filter, authors: readonly string[]): void {
  if (by === null || authors.includes(by)) return
  const others = clip([...new Set(authors)].filter(Boolean).join(', '), 200)
  context.warn(`Nobody named ${by} has written here.${others && ` These have: ${others}`}`)
}

function startOf(typed: string, now: Date): Date {
  const text = typed.trim().toLowerCase()
  const ago = (hours: number): Date => new Date(now.getTime() - hours * HOUR_MS)
  const [, count, unit] = /^(\d{1,4})([hdw])$/.exec(text) ?? []
  if (unit !== undefined) return ago(Number(count) * HOURS_IN[unit as keyof typeof HOURS_IN])
  if (text === 'today' || text === 'yesterday')
    return new Date(ago(text === 'today' ? 0 : 24).setUTCHours(0, 0, 0, 0))

  const [, day, time = '00:00', zone = 'z'] = TIME.exec(text) ?? []
  const start = new Date(`${day}T${time}${zone.toUpperCase()}`)
  // On its own, Date takes 31 February for a day in March.
  if (z.iso.date().safeParse(day).success && !Number.isNaN(start.getTime())) return start
  throw new CollabError(
    'invalid-input',
    `"${clip(printable(typed), 60)}" is not a date.`,
    'Write 2026-03-14, 2026-03-14T09:00Z, today, yesterday, or an age such as 12h, 3d or 2w.',
  )
}
