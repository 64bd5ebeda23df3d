import { slugOf } from '../names/slug.js'

export const LOG_FOLDER = '_log'
export const FILES_FOLDER = '_files'

/** Joins parts of a path inside a root, where `''` is the root itself. */
export function rootPath(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('/')
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

/** Where a session is. */
export interface SessionPlace {
  /** As in `shop/session-002_pricing`. */
  id: string
  workspace: string
  number: number
  topic: string
  /** Its folder as it is spelled on disk, relative to the root. Writes go here. */
  path: string
  /** More folders with the same number and topic, such as an NFD twin. They are read too. */
  twins: string[]
}

/** `session-002` */
export function sessionLabel(number: number): string {
  return `session-${String(number).padStart(3, '0')}`
}

export function sessionPlace(workspacePath: string, number: number, topic: string): SessionPlace {
  const folder = `${sessionLabel(number)}_${topic}`
  const workspace = slugOf(workspacePath)
  return {
    id: `${workspace}/${folder}`,
    workspace,
    number,
    topic,
    path: `${workspacePath}/${folder}`,
    twins: [],
  }
}

/** Undefined if the folder is no session's. */
export function parseSessionPath(path: string): SessionPlace | undefined {
  const [, workspace, number, topic = ''] = /^([^/._][^/]*)\/session-(\d{1,6})_([^/]+)$/i.exec(path) ?? []
  if (workspace === undefined || slugOf(topic) === '') return undefined
  return { ...sessionPlace(workspace, Number(number), slugOf(topic)), path }
}

/** The sessions among some folders, by number, each once. */
export function sessionsAmong(paths: readonly string[]): SessionPlace[] {
  const places = new Map<string, SessionPlace>()
  // Descending order puts NFC ahead of NFD and lower case ahead of upper, so the spelling that we write leads.
  for (const place of paths.toSorted().reverse().map(parseSessionPath)) {
    if (place === undefined) continue
    const first = places.get(place.id)
    if (first) first.twins.push(place.path)
    else places.set(place.id, place)
  }
  return [...places.values()].sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1))
}

/** True for a path that names a file under `_files/` and cannot step out of it. */
export function isAttachmentPath(path: string): boolean {
  const [first, ...rest] = path.split('/')
  return first === FILES_FOLDER && rest.length > 0 && rest.every((part) => !/^\.{0,2}$|[\\:]/.test(part))
}
