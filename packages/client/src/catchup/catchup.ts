import { CollabError } from '@collab-blocks/core'
import { validate } from '@collab-blocks/core/internal/errors'
import { parseQuery, type Query } from '@collab-blocks/retrieval/internal/search'
import { type Hit, hitLine } from '@collab-blocks/retrieval/internal/tiers'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { catchUpWithRemote } from '../root/index.js'
import { type BudgetOptions, budgetShape, spender } from './budget.js'
import { type Filter, type FilterOptions, filterOf, filterShape } from './filter.js'
import { newHits } from './new-hits.js'
import { type ScopeOptions, scopeOf, scopeShape } from './scope.js'
import { searchHits } from './search-hits.js'

export interface CatchupOptions extends ScopeOptions, FilterOptions, BudgetOptions {
  /** With none: what was saved elsewhere since your last save, or with `since`, all that was saved since then. */
  question?: string | undefined
  /** Default: 10 with a question, and otherwise as many as fit the budget. */
  limit?: number | undefined
  /** How many hits to pass over. */
  offset?: number | undefined
  /** Keeps the words in memory, at about the size of the text, so that the next question is quick. Default: true. */
  remember?: boolean | undefined
}

export interface CatchupResult extends Filter {
  workspace: string
  /** Null if the whole workspace was read. */
  session: string | null
  /** The best first or, with no question, the newest. */
  hits: Hit[]
  /** How many come after these. */
  omitted: number
  /** The `offset` that fetches them. */
  nextOffset: number | null
}

const DEFAULT_LIMIT = 10
/** The notice ahead of the hits, and the lines after them that say how to go on. */
const FRAMING_BYTES = 260

const optionsSchema = z.strictObject({
  ...scopeShape,
  ...filterShape,
  ...budgetShape,
  question: z._default(z.string(), ''),
  remember: z._default(z.boolean(), true),
  offset: z._default(z.int().check(z.nonnegative()), 0),
})

export async function catchup(context: Context, options: CatchupOptions = {}): Promise<CatchupResult> {
  const { question, budget, offset, limit, remember, ...rest } = validate(
    optionsSchema,
    options,
    'The options of catchup',
  )
  const query = question.trim() === '' ? undefined : queryOf(question)
  const filter = filterOf(context, rest)
  await catchUpWithRemote(context)
  const scope = await scopeOf(context, rest)
  const found = query
    ? await searchHits(context, scope, filter, query, remember)
    : await newHits(context, scope, filter)

  const most = limit ?? (query ? DEFAULT_LIMIT : Number.POSITIVE_INFINITY)
  const fits = spender(budget, FRAMING_BYTES)
  const hits: Hit[] = []
  let omitted = found.count
  let toPass = offset
  for await (const hit of found.hits) {
    if (hit !== undefined && toPass-- <= 0) {
      if (hits.length === most || !fits(hitLine(hit, scope.session === null))) break
      hits.push(hit)
    }
    omitted--
  }
  const nextOffset = omitted > 0 ? offset + hits.length : null
  return { workspace: scope.workspace, session: scope.session, ...filter, hits, omitted, nextOffset }
}

function queryOf(question: string): Query {
  const query = parseQuery(question)
  if (query.terms > 0) return query
  throw new CollabError(
    'invalid-input',
    'The question has no letter or digit, and only words are searched.',
    'Ask with a word that was used near what you are looking for.',
  )
}
