import { lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs'
import { join, sep } from 'node:path'
import { type KnownIds, readIndex } from './git-index.js'
import { isSafeName } from './names.js'
import { encodeTree, FILE_MODE, FOLDER_MODE, objectId, rawNameOf, type TreeEntry } from './tree.js'

/** `oid` is what the entry would be in a tree. It is undefined where finding out would mean reading a file. */
export type LocalEntry = LocalFile | LocalFolder | { kind: 'foreign'; oid?: undefined }

export interface LocalFile {
  kind: 'file'
  stats: Stats
  oid: string | undefined
}

export interface LocalFolder {
  kind: 'folder'
  entries: Map<string, LocalEntry>
  oid: string | undefined
}

/** The clone's files as they stand. Taking one reads no file, and follows no link. */
export interface Snapshot {
  top: LocalFolder
  takenAt: number
}

export function takeSnapshot(root: string): Snapshot {
  const takenAt = Date.now()
  return { top: scan(root + sep, '', readIndex(root)), takenAt }
}

function scan(root: string, prefix: string, knownIds: KnownIds): LocalFolder {
  const entries = new Map<string, LocalEntry>()
  const known: TreeEntry[] = []
  for (const name of readdirSync(root + prefix)) {
    const path = prefix + name
    const stats = isSafeName(name) && lstatSync(root + path, { throwIfNoEntry: false })
    if (!stats) continue
    let entry: LocalEntry = { kind: 'foreign' }
    if (stats.isFile()) entry = { kind: 'file', stats, oid: knownIds(path, stats) }
    else if (stats.isDirectory()) entry = scan(root, `${path}/`, knownIds)
    if (entry.kind === 'folder' && entry.entries.size === 0) continue
    entries.set(name, entry)
    if (entry.oid)
      known.push({
        rawName: rawNameOf(name),
        mode: entry.kind === 'file' ? FILE_MODE : FOLDER_MODE,
        oid: entry.oid,
      })
  }
  return {
    kind: 'folder',
    entries,
    oid: known.length === entries.size ? objectId('tree', encodeTree(known)) : undefined,
  }
}

/** Whether a file holds one of these blobs. In a clone made under `core.autocrlf`, it does so with CRLF for LF. */
export function blobHeldBy(
  root: string,
  path: string,
  candidates: (string | undefined)[],
): string | undefined {
  const bytes = readFileSync(join(root, path))
  const exact = objectId('blob', bytes)
  if (candidates.includes(exact)) return exact
  if (!bytes.includes('\r\n') || bytes.includes(0)) return undefined
  const withLf = objectId('blob', Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'))
  return candidates.includes(withLf) ? withLf : undefined
}

/** Whether a file of the snapshot holds this blob. A match is remembered, and so reaches the index. */
export function holdsBlob(root: string, path: string, file: LocalFile, oid: string): boolean {
  file.oid ??= blobHeldBy(root, path, [oid])
  return file.oid === oid
}
