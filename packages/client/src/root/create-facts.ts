import { CollabError } from '@collab-blocks/core'
import { type EventBody, writeEvent } from '@collab-blocks/core/internal/events'
import type { Facts } from '@collab-blocks/core/internal/facts'
import { encodeText, hashOf, isoSeconds } from '@collab-blocks/core/internal/text'
import type { Context } from '../context/context.js'

/** A folder as it was just loaded: a session, a workspace, or the root with the path `''`. */
export interface Folder {
  path: string
  facts: Facts
}

export function refuseNewerFormat({ path, facts }: Folder): void {
  if (!facts.needsUpgrade) return
  const problem = `A newer version of Collab Blocks has written to ${path || 'this root'}, and this one cannot read all of it.`
  throw new CollabError('newer-format', problem, 'Upgrade Collab Blocks, and try again.')
}

/** Adds events to a folder's log, in order, and returns their hashes. */
export async function appendEvents(
  context: Context,
  folder: Folder,
  bodies: readonly EventBody[],
): Promise<string[]> {
  refuseNewerFormat(folder)
  const transport = await context.transport()
  const hashes: string[] = []
  for (const body of bodies) {
    const stamp = {
      seq: folder.facts.highestSeq + hashes.length + 1,
      author: context.identity(),
      at: isoSeconds(context.now()),
    }
    const { path, text } = writeEvent(folder.path, stamp, body)
    // If the name is taken, the same bytes are there already.
    await transport.create(path, encodeText(text))
    hashes.push(hashOf(text))
  }
  return hashes
}
