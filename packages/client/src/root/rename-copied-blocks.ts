import { blockId, parseBlockName } from '@collab-blocks/core/internal/blocks'
import { rootPath } from '@collab-blocks/core/internal/layout'
import type { Context } from '../context/context.js'

/**
 * A block that lost its name in a pull has not left this machine, so it can take the next free one. A sync service's
 * copy is on every machine already, and stays as it is.
 */
export async function renameCopiedBlocks(context: Context, folder: string): Promise<boolean> {
  const transport = await context.transport()
  if (transport.hasRemote === false) return false
  let hasRenamed = false
  for (const { name } of await transport.list(folder)) {
    const copy = name.includes(' (conflicted copy ') ? parseBlockName(name) : undefined
    const bytes = copy && !copy.isJson ? await transport.read(rootPath(folder, name)) : undefined
    if (copy === undefined || bytes === undefined) continue
    for (let ordinal = copy.ordinal + 1; ; ordinal++) {
      const path = rootPath(folder, `${blockId(copy.participant, copy.timestamp, ordinal)}.md`)
      // The same bytes are there if a command was killed between these two steps.
      if (
        (await transport.create(path, bytes)) ||
        Buffer.from(bytes).equals((await transport.read(path)) ?? new Uint8Array())
      )
        break
    }
    await transport.remove(rootPath(folder, name))
    hasRenamed = true
  }
  return hasRenamed
}
