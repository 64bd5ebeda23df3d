import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkSize } from '@collab-blocks/transport-drive/internal/limits'
import git from 'isomorphic-git'
import { stateFile, textOf } from '../clone/layout.js'
import type { Repository } from '../clone/repository.js'
import { holdsBlob, type LocalEntry, type LocalFile, type LocalFolder, type Snapshot } from './snapshot.js'
import { encodeTree, FILE_MODE, FOLDER_MODE, kindOf, rawNameOf, readTree, type TreeEntry } from './tree.js'

/**
 * Stores the snapshot as a tree, and returns its id: `baseTree` itself if nothing changed. Only the folders that
 * differ are opened. What is foreign on either side stays as the base has it.
 */
export async function storeFiles(
  repository: Repository,
  { top }: Snapshot,
  baseTree: string | undefined,
): Promise<string | undefined> {
  const { root } = repository
  const written = new Set(textOf(stateFile(root, 'written')).split('\0'))

  async function storeFolder(
    prefix: string,
    folder: LocalFolder | undefined,
    base: string | undefined,
  ): Promise<string | undefined> {
    if (folder?.oid !== undefined && folder.oid === base) return base
    const tree = await readTree(repository, base)
    let isChanged = false
    for (const name of new Set([...tree.keys(), ...(folder?.entries.keys() ?? [])])) {
      const old = tree.get(name)
      const entry = await storeEntry(prefix, name, folder?.entries.get(name), old)
      if (entry?.oid === old?.oid) continue
      isChanged = true
      if (entry) tree.set(name, entry)
      else tree.delete(name)
    }
    if (!isChanged) return base
    return tree.size === 0 && prefix !== ''
      ? undefined
      : repository.writeObject('tree', encodeTree(tree.values()))
  }

  async function storeEntry(
    prefix: string,
    name: string,
    local: LocalEntry | undefined,
    old: TreeEntry | undefined,
  ): Promise<TreeEntry | undefined> {
    if (local?.kind === 'foreign') return old
    const [path, oldKind] = [prefix + name, kindOf(name, old)]
    const base = oldKind === (local?.kind ?? 'folder') ? old : undefined
    const oid =
      local?.kind === 'file'
        ? await storeFile(path, local, base?.oid)
        : await storeFolder(`${path}/`, local, base?.oid)
    if (oid === undefined) return oldKind === 'foreign' ? old : undefined
    return {
      rawName: rawNameOf(name),
      mode: base?.mode ?? (local?.kind === 'file' ? FILE_MODE : FOLDER_MODE),
      oid,
    }
  }

  async function storeFile(
    path: string,
    file: LocalFile,
    base: string | undefined,
  ): Promise<string | undefined> {
    if (base !== undefined && holdsBlob(root, path, file, base)) return base
    const mayBeIgnored = base === undefined && !written.has(path)
    if (mayBeIgnored && (await git.isIgnored({ ...repository.context, filepath: path }))) return undefined
    checkSize(path, file.stats.size)
    file.oid = await repository.writeObject('blob', readFileSync(join(root, path)))
    return file.oid
  }

  return storeFolder('', top, baseTree)
}
