import { ROLES, type Turn } from '@collab-blocks/core/internal/blocks'
import type { RedactionCounts } from '@collab-blocks/core/internal/redaction'
import * as z from 'zod/mini'
import type { Receipt } from '../root/index.js'

/** Name at most one of `turns`, `markdown` and `transcript`. With none, the source is the current conversation. */
export interface SaveOptions {
  /** `<workspace>/<topic or number>`. Default: the one that the conversation joined. */
  session?: string | undefined
  turns?: readonly Turn[] | undefined
  /** `## Human` / `## Claude` sections, or a plain note. */
  markdown?: string | undefined
  /** The path of a Claude Code, Codex CLI or Gemini CLI transcript. Each of its turns is saved at most once. */
  transcript?: string | undefined
  gist?: string | undefined
  decisions?: readonly string[] | undefined
  deadEnds?: readonly string[] | undefined
  questions?: readonly string[] | undefined
  /** Paths of files to attach. */
  files?: readonly string[] | undefined
  /** Whether to share talk from before the join. Needed only if there is some. */
  from?: 'start' | 'join' | undefined
  /** Shares only this many of the last turns. */
  last?: number | undefined
  /** Shares none of the unsaved turns, now or later. */
  skip?: boolean | undefined
  /** Attaches a binary file, or one past 10 MB. */
  force?: boolean | undefined
  /** Writes nothing, and returns `preview`. */
  dryRun?: boolean | undefined
}

export interface SaveResult extends Receipt {
  session: string
  /** Null if nothing was new, and in a dry run. */
  block: string | null
  /** The block's path inside the root. */
  path: string | null
  turns: number
  /** True if turns were passed over. They stay unshared. */
  hasPassedOver: boolean
  redactions: RedactionCounts
  decisions: { id: string; text: string }[]
  /** The attachments, by their paths inside the session's folder. */
  files: string[]
  /** Files that these turns wrote or edited, and that were not attached. */
  changedFiles: string[]
  /** `compress` past 5 uncovered blocks, and `close` past 10 saves. */
  suggest: ('compress' | 'close')[]
  /** In a dry run, exactly what would be written, the block first. */
  preview?: { path: string; text: string }[]
}

const text = z.optional(z.string())
const flag = z.optional(z.boolean())
const list = z.optional(z.array(z.string()))
const atMostOne = (...values: unknown[]): boolean =>
  values.filter((value) => value !== undefined && value !== false).length <= 1

export const saveOptionsSchema = z
  .strictObject({
    ...{ session: text, markdown: text, transcript: text, gist: text },
    ...{ decisions: list, deadEnds: list, questions: list, files: list },
    ...{ skip: flag, force: flag, dryRun: flag },
    turns: z.optional(z.array(z.object({ role: z.enum(ROLES), text: z.string() }))),
    from: z.optional(z.enum(['start', 'join'])),
    last: z.optional(z.int().check(z.positive())),
  })
  .check(
    z.refine(
      (o) => atMostOne(o.turns, o.markdown, o.transcript),
      'name one of turns, markdown and transcript',
    ),
    z.refine((o) => atMostOne(o.from, o.last, o.skip), 'name one of from, last and skip'),
  )
