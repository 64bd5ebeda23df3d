import { validate } from '@collab-blocks/core/internal/errors'
import { type Prose, type WholeBlock, wholeBlock } from '@collab-blocks/retrieval/internal/tiers'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { catchUpWithRemote } from '../root/index.js'
import { findBlock, findProse, isBlockId } from './find-items.js'
import { type ScopeOptions, scopeShape } from './scope.js'

/** With neither `session` nor `workspace`, an id is looked for in the whole root. */
export interface CatchupGetOptions extends ScopeOptions {
  /** Up to 100 ids of hits or blocks. Each may have its session ahead of it, as in `shop/session-002_pricing/<id>`. */
  ids: readonly string[]
}

export interface CatchupGetResult {
  /** In the order asked for. */
  blocks: WholeBlock[]
  /** The summaries, patterns and answers that were asked for. */
  prose: Prose[]
}

const optionsSchema = z.strictObject({
  ...scopeShape,
  ids: z.array(z.string()).check(z.minLength(1), z.maxLength(100)),
})

export async function catchupGet(context: Context, options: CatchupGetOptions): Promise<CatchupGetResult> {
  const { ids, ...scope } = validate(optionsSchema, options, 'The options of catchupGet')
  await catchUpWithRemote(context)
  const result: CatchupGetResult = { blocks: [], prose: [] }
  for (const id of new Set(ids)) {
    if (isBlockId(id)) {
      const { session, block } = await findBlock(context, scope, id)
      result.blocks.push(wholeBlock(session, block))
    } else result.prose.push(...(await findProse(context, scope, id)))
  }
  return result
}
