import { CollabError } from '@collab-blocks/core'
import { folderOf, isAttachmentPath, rootPath } from '@collab-blocks/core/internal/layout'
import type { SessionState } from '@collab-blocks/core/internal/sessions'
import type { WorkspacePlace } from '@collab-blocks/core/internal/workspaces'
import type { Documents } from '../documents/documents.js'
import { linkerFor } from '../reading/linker.js'
import { blockDocument, cardOf, sessionDocument } from '../reading/session-document.js'
import type { Source } from '../reading/source.js'
import { graphDocument, rootDocument, workspaceDocument } from '../reading/workspace-documents.js'
import { corpusOf } from '../search/corpus.js'
import { search } from '../search/search.js'

/** The parts of a key are only ever compared with what the root lists. None of them becomes a path. */
export async function findDocument(
  source: Source,
  [kind, ...names]: readonly string[],
  question: string,
): Promise<Documents[keyof Documents]> {
  if (kind === 'root') return rootDocument(source)
  if (kind === 'search') return search(await corpusOf(source), question)
  const place = await findWorkspace(source, names)
  if (kind === 'workspace') return workspaceDocument(source, place)
  if (kind === 'graph') return graphDocument(source, place)
  const session = await findSession(source, names)
  if (kind === 'card') return cardOf(session)
  if (kind === 'session') return sessionDocument(session, linkerFor(source, place))
  const index = session.blocks.findIndex(({ id }) => id === names[2])
  if (kind === 'block' && index >= 0) return blockDocument(session, index, linkerFor(source, place))
  throw missing('block')
}

/** The path in the root of a file that one of a session's blocks lists. */
export async function findAttachment(source: Source, names: readonly string[]): Promise<string> {
  const session = await findSession(source, names)
  const wanted = names.slice(2).join('/')
  const block = session.blocks.find(({ files }) => files.some(({ path }) => path === wanted))
  if (block === undefined || !isAttachmentPath(wanted)) throw missing('file')
  return rootPath(folderOf(block.path), wanted)
}

async function findWorkspace(source: Source, [name]: readonly string[]): Promise<WorkspacePlace> {
  const place = (await source.workspaces()).find((workspace) => workspace.name === name)
  if (place === undefined) throw missing('workspace')
  return place
}

async function findSession(source: Source, names: readonly string[]): Promise<SessionState> {
  const wanted = names.slice(0, 2).join('/')
  const place = (await findWorkspace(source, names)).sessions.find(({ id }) => id === wanted)
  if (place === undefined) throw missing('session')
  return source.session(place)
}

export function missing(what: string): CollabError {
  return new CollabError(
    'not-found',
    `There is no such ${what}.`,
    'It may have been retracted, or not have arrived yet.',
  )
}
