import { checkPath, type DirectoryEntry, type Transport } from '../../transport/index.js'

/** Contents by path. A stored array is never changed, only swapped. */
export type MemoryFiles = Map<string, Uint8Array>

/** A root that lives as long as the object does. It has no remote. */
export function memoryTransport(): Transport {
  return transportOver(new Map())
}

export function transportOver(files: MemoryFiles): Transport {
  return {
    hasRemote: false,
    async list(dir) {
      checkPath(dir)
      return entriesOf(files, dir)
    },
    async read(path) {
      checkPath(path)
      return files.get(path)?.slice()
    },
    async create(path, bytes) {
      checkPath(path)
      if (files.has(path)) return false
      files.set(path, new Uint8Array(bytes))
      return true
    },
    async replace(path, bytes) {
      checkPath(path)
      files.set(path, new Uint8Array(bytes))
    },
    async remove(path) {
      checkPath(path)
      files.delete(path)
    },
    pull: async () => ({ reached: true, changed: [] }),
    push: async () => 'sent',
  }
}

function entriesOf(files: MemoryFiles, dir: string): DirectoryEntry[] {
  const prefix = dir === '' ? '' : `${dir}/`
  const entries = new Map<string, DirectoryEntry>()
  for (const path of files.keys()) {
    if (!path.startsWith(prefix)) continue
    const [name = '', ...below] = path.slice(prefix.length).split('/')
    entries.set(name, { name, isDirectory: below.length > 0 })
  }
  return [...entries.values()]
}
