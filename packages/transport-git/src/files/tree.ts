// Trees are read and written here, because isomorphic-git's reader throws on a tree with one unsafe name in it,
// and alters names that are not UTF-8. We must carry both through our commits untouched.
import { createHash } from 'node:crypto'
import type { Repository } from '../clone/repository.js'
import { isSafeName } from './names.js'

export const FILE_MODE = '100644'
export const FOLDER_MODE = '40000'

export interface TreeEntry {
  /** The name's bytes, one a character. */
  rawName: string
  mode: string
  oid: string
}

/** Entries by name. */
export type Tree = Map<string, TreeEntry>

export function objectId(type: 'blob' | 'tree', content: Uint8Array): string {
  return createHash('sha1').update(`${type} ${content.length}\0`).update(content).digest('hex')
}

export function rawNameOf(name: string): string {
  return Buffer.byteLength(name) === name.length ? name : Buffer.from(name).toString('latin1')
}

/** Links, submodules and unsafe names are `foreign`: they stay in the history, and never reach the disk. */
export function kindOf(
  name: string,
  entry: TreeEntry | undefined,
): 'file' | 'folder' | 'foreign' | undefined {
  if (entry === undefined) return undefined
  if (!isSafeName(name)) return 'foreign'
  return entry.mode === FOLDER_MODE ? 'folder' : entry.mode.startsWith('100') ? 'file' : 'foreign'
}

export async function readTree(repository: Repository, oid: string | undefined): Promise<Tree> {
  const tree: Tree = new Map()
  const bytes = oid === undefined ? Buffer.alloc(0) : await repository.readObject(oid)
  for (let start = 0; start < bytes.length; ) {
    const [space, end] = [bytes.indexOf(0x20, start), bytes.indexOf(0, start)]
    if (space < 0 || end < space) throw new Error(`tree ${oid} is damaged`)
    const rawName = bytes.toString('latin1', space + 1, end)
    const name = bytes.toString('utf8', space + 1, end)
    // Two names that are not UTF-8 may decode alike.
    tree.set(name.includes('\ufffd') ? name + rawName : name, {
      rawName,
      mode: bytes.toString('latin1', start, space).replace(/^0/, ''),
      oid: bytes.toString('hex', end + 1, end + 21),
    })
    start = end + 21
  }
  return tree
}

export function encodeTree(entries: Iterable<TreeEntry>): Buffer {
  const keyOf = ({ rawName, mode }: TreeEntry): string => (mode === FOLDER_MODE ? `${rawName}/` : rawName)
  const sorted = [...entries].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
  const bytes = Buffer.allocUnsafe(
    sorted.reduce((sum, { mode, rawName }) => sum + mode.length + rawName.length + 22, 0),
  )
  let offset = 0
  for (const { mode, rawName, oid } of sorted) {
    offset += bytes.write(`${mode} ${rawName}\0`, offset, 'latin1')
    offset += bytes.write(oid, offset, 'hex')
  }
  return bytes
}

/** A path at which two trees hold different files. A side that has no file there is undefined. */
export interface FileChange {
  path: string
  before: string | undefined
  after: string | undefined
}

export async function changesBetween(
  repository: Repository,
  from: string | undefined,
  to: string | undefined,
  prefix = '',
): Promise<FileChange[]> {
  if (from === to) return []
  const [old, now] = [await readTree(repository, from), await readTree(repository, to)]
  const changes: FileChange[][] = []
  for (const name of new Set([...old.keys(), ...now.keys()])) {
    const oids = (kind: string): (string | undefined)[] =>
      [old.get(name), now.get(name)].map((entry) => (kindOf(name, entry) === kind ? entry?.oid : undefined))
    const [[before, after], [oldFolder, newFolder]] = [oids('file'), oids('folder')]
    if (before !== after) changes.push([{ path: prefix + name, before, after }])
    if (oldFolder !== newFolder)
      changes.push(await changesBetween(repository, oldFolder, newFolder, `${prefix}${name}/`))
  }
  return changes.flat()
}
