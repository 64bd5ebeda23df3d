import { parseBlockName } from '@collab-blocks/core/internal/blocks'
import {
  fileNameOf,
  folderOf,
  parseSessionPath,
  parseViewName,
  type SessionPlace,
} from '@collab-blocks/core/internal/layout'
import { slugOf } from '@collab-blocks/core/internal/names'
import { encodeText } from '@collab-blocks/core/internal/text'
import {
  finalView,
  indexView,
  metaView,
  noteViews,
  patternsView,
  planNotes,
  planViews,
  summaryView,
  type View,
  type ViewPlan,
} from '@collab-blocks/core/internal/views'
import type { Context } from '../context/context.js'
import { adoptionOf } from './adopt-view.js'
import { appendEvents, type Folder } from './create-facts.js'
import { listWorkspaces } from './find-places.js'
import { loadRoot, loadSession, loadSessions, loadWorkspace } from './load-state.js'
import { listFolder, readRootFile } from './read-folder.js'
import { renameCopiedBlocks } from './rename-copied-blocks.js'

const FOR_VIEWS = { forViews: true }
/** A round ends early only if the folder changed under it, so this many is reached only in a storm of writers. */
const MOST_ROUNDS = 20

/**
 * Brings folders in line with their facts: records unsealed views, rebuilds views, and removes their conflict copies
 * and whatever was retracted. Returns whether it changed a file.
 */
export async function settle(
  context: Context,
  folders: Iterable<string>,
  hasNewFact: boolean,
): Promise<boolean> {
  let hasChanged = false
  // Sessions first, since their adoptions count in the views of the workspace and the root.
  for (const path of [...new Set(folders)].sort((a, b) => b.length - a.length)) {
    const place = parseSessionPath(path)
    if (place) hasChanged = (await settleSession(context, place, hasNewFact)) || hasChanged
    else if (path === '') hasChanged = (await settleIndex(context, hasNewFact)) || hasChanged
    else hasChanged = (await settleWorkspace(context, path, hasNewFact)) || hasChanged
  }
  return hasChanged
}

/** The folders in which a pull left a conflict copy of a block or a view. */
export function foldersWithCopies(changed: readonly string[]): string[] {
  return changed
    .filter((path) => (parseViewName(fileNameOf(path)) ?? parseBlockName(fileNameOf(path)))?.isCopy)
    .map(folderOf)
}

async function settleSession(
  context: Context,
  { id, workspace }: SessionPlace,
  hasNewFact: boolean,
): Promise<boolean> {
  const place = (await listWorkspaces(context, workspace))[0]?.sessions.find((session) => session.id === id)
  if (place === undefined) return false
  const hasRenamed = await renameCopiedBlocks(context, place.path)
  const hasChanged = await converge(context, hasNewFact, async () => {
    const session = await loadSession(context, place, FOR_VIEWS)
    return [session, [metaView(session), summaryView(session), finalView(session)]]
  })
  return hasRenamed || hasChanged
}

async function settleWorkspace(context: Context, path: string, hasNewFact: boolean): Promise<boolean> {
  const [place] = await listWorkspaces(context, slugOf(path))
  if (place === undefined) return false
  const hasChanged = await converge(context, hasNewFact, async () => {
    const workspace = await loadWorkspace(context, place)
    return [workspace, [patternsView(workspace)]]
  })
  const sessions = await loadSessions(context, place.sessions, FOR_VIEWS)
  const numbers = new Set(sessions.map(({ number }) => number))
  const notes = [...numbers].flatMap((number) =>
    noteViews(
      place.path,
      sessions.filter((session) => session.number === number),
    ),
  )
  const workspace = await loadWorkspace(context, place)
  return (await apply(context, workspace, planNotes(workspace, notes))).hasChanged || hasChanged
}

function settleIndex(context: Context, hasNewFact: boolean): Promise<boolean> {
  return converge(context, hasNewFact, async () => {
    const root = await loadRoot(context)
    const places = await listWorkspaces(context)
    const workspaces = await Promise.all(places.map((place) => loadWorkspace(context, place)))
    const sessions = await loadSessions(
      context,
      places.flatMap((place) => place.sessions),
      FOR_VIEWS,
    )
    return [{ ...root, path: '' }, [indexView(root, workspaces, sessions)]]
  })
}

/** Goes round again after an adoption, and if another machine added a fact while a view was being written. */
async function converge(
  context: Context,
  addedFact: boolean,
  load: () => Promise<[Folder, View[]]>,
): Promise<boolean> {
  const transport = await context.transport()
  let hasNewFact = addedFact
  let hasChanged = false
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const [folder, views] = await load()
    if (folder.facts.needsUpgrade) break
    const plan = planViews(folder, views, hasNewFact)
    if (plan.adopt.length > 0) {
      if (context.name === undefined) break
      await appendEvents(
        context,
        folder,
        await Promise.all(plan.adopt.map((input) => adoptionOf(context, input))),
      )
      hasNewFact = hasChanged = true
      continue
    }
    const applied = await apply(context, folder, plan)
    hasChanged ||= applied.hasChanged
    if (applied.isOvertaken) continue
    if (plan.replace.length === 0) break
    const seen = new Set(folder.facts.paths)
    if (
      (await listFolder(transport, folder.path)).every(
        (path) => seen.has(path) || parseViewName(fileNameOf(path)),
      )
    )
      break
  }
  return hasChanged
}

/** Leaves alone a view that has changed since it was read, as a sync service or an editor may do at any moment. */
async function apply(
  context: Context,
  { facts }: Folder,
  plan: ViewPlan,
): Promise<{ hasChanged: boolean; isOvertaken: boolean }> {
  const transport = await context.transport()
  const outcome = { hasChanged: false, isOvertaken: false }
  for (const { path, text } of [...plan.replace, ...plan.remove.map((path) => ({ path, text: undefined }))]) {
    const read = facts.views.find((view) => view.path.normalize() === path.normalize())
    const now = (read ?? text) === undefined ? undefined : await readRootFile(transport, path)
    if (now && now.view?.hash !== read?.hash) {
      outcome.isOvertaken = true
      continue
    }
    if (text !== undefined) await transport.replace(path, encodeText(text))
    // An attachment of a retracted block is named on every write, and is usually long gone.
    else if (!(await transport.list(folderOf(path))).some(({ name }) => name === fileNameOf(path))) continue
    else await transport.remove(path)
    outcome.hasChanged = true
  }
  return outcome
}
