import type { Context } from '@collab-blocks/client/internal/context'
import { filesIn, readRootFile } from '@collab-blocks/client/internal/root'
import { type BlockName, parseBlockName } from '@collab-blocks/core/internal/blocks'
import { belongsToRoot } from '@collab-blocks/core/internal/facts'
import { fileNameOf, type SessionPlace } from '@collab-blocks/core/internal/layout'
import { foldSession } from '@collab-blocks/core/internal/sessions'
import { compareText } from '@collab-blocks/core/internal/text'
import type { SessionCard } from '../documents/documents.js'
import { cardOf } from './session-document.js'

/** A session's card from its log, its views and the names of its blocks, none of which is opened. */
export async function outlineOf(context: Context, place: SessionPlace): Promise<SessionCard> {
  const transport = await context.transport()
  const blocks = new Map<string, BlockName>()
  const others: string[] = []
  for (const folder of [place.path, ...place.twins]) {
    for (const path of await filesIn(transport, folder)) {
      const block = parseBlockName(fileNameOf(path))
      if (block) blocks.set(block.id, block)
      else others.push(path)
    }
  }
  const files = await Promise.all(others.filter(belongsToRoot).map((path) => readRootFile(transport, path)))
  const card = cardOf(
    foldSession(
      place,
      files.filter((file) => file !== undefined),
    ),
  )
  const saves = [...blocks.values()].sort((a, b) => compareText(a.timestamp, b.timestamp))
  return {
    ...card,
    people: [...new Set([...card.people, ...saves.map(({ participant }) => participant)])],
    saves: saves.length,
    lastSave: saves.at(-1)?.timestamp ?? null,
    tally: null,
  }
}
