import { CollabError } from '@collab-blocks/core'
import type { SessionPlace } from '@collab-blocks/core/internal/layout'
import * as z from 'zod/mini'
import type { Context } from '../context/context.js'
import { chosenSession, findWorkspace } from '../root/index.js'

export interface ScopeOptions {
  /** As in `shop/pricing`. Default: the one that this conversation joined. */
  session?: string | undefined
  /** Every session of this workspace, in place of one. It needs no join. */
  workspace?: string | undefined
}

export const scopeShape = { session: z.optional(z.string()), workspace: z.optional(z.string()) }

export interface Scope {
  workspace: string
  /** Null if it is the whole workspace. */
  session: string | null
  places: SessionPlace[]
}

export async function scopeOf(context: Context, { session, workspace }: ScopeOptions): Promise<Scope> {
  if (workspace === undefined) {
    const place = await chosenSession(context, session).catch(offerWorkspace)
    return { workspace: place.workspace, session: place.id, places: [place] }
  }
  if (session !== undefined) {
    throw new CollabError('invalid-input', 'Both a session and a workspace were named.', 'Name one of them.')
  }
  const { name, sessions } = await findWorkspace(context, workspace)
  return { workspace: name, session: null, places: sessions }
}

function offerWorkspace(error: unknown): never {
  if (!(error instanceof CollabError && error.code === 'no-session')) throw error
  throw new CollabError(
    error.code,
    error.message,
    `${error.remedy}\nOr pass --workspace <name>, which needs no join.`,
  )
}
