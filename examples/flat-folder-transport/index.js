// A transport that keeps every file in one flat folder, under its whole path as the key, as an object store does.
// To use a real store, swap the calls of node:fs for those of its client.
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { link, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { CollabError } from '@collab-blocks/core'

const keyOf = (path) => `key-${encodeURIComponent(path)}`
const pathOf = (key) => decodeURIComponent(key.slice('key-'.length))

/** @returns {import('@collab-blocks/core').Transport} */
export default function flatFolderTransport({ folder }) {
  if (typeof folder !== 'string' || !isAbsolute(folder)) {
    throw new CollabError(
      'invalid-config',
      'The option "folder" must be an absolute path.',
      'Add --option folder=/path/to/store.',
    )
  }

  function check(path) {
    if (path.startsWith('/') || path.split(/[/\\]/).includes('..')) {
      throw new CollabError('outside-root', `"${path}" leads outside the root.`, 'Use a path inside it.')
    }
    if (!existsSync(folder))
      throw new CollabError('root-missing', `${folder} is not there.`, 'Make or mount it.')
  }

  function fileOf(path) {
    check(path)
    return join(folder, keyOf(path))
  }

  /** The content is complete before it has its name, so nobody sees half of it. */
  async function put(path, bytes, giveName) {
    const [file, upload] = [fileOf(path), join(folder, `upload-${randomUUID()}`)]
    try {
      await writeFile(upload, bytes)
      await giveName(upload, file)
    } finally {
      await rm(upload, { force: true })
    }
  }

  return {
    location: folder,
    hasRemote: false,
    async list(dir) {
      check(dir)
      const prefix = keyOf(dir === '' ? '' : `${dir}/`)
      const entries = new Map()
      for (const key of await readdir(folder)) {
        if (!key.startsWith(prefix)) continue
        const [name, ...below] = pathOf(key).slice(pathOf(prefix).length).split('/')
        entries.set(name, { name, isDirectory: below.length > 0 })
      }
      return [...entries.values()]
    },
    read: async (path) => readFile(fileOf(path)).catch(on('ENOENT', undefined)),
    // Unlike a rename, a link fails if the name is taken. In an object store, that is `If-None-Match: *`.
    create: (path, bytes) => put(path, bytes, link).then(() => true, on('EEXIST', false)),
    replace: (path, bytes) => put(path, bytes, rename),
    remove: async (path) => rm(fileOf(path), { force: true }),
    pull: async () => ({ reached: true, changed: [] }),
    push: async () => 'sent',
  }
}

function on(code, result) {
  return (error) => (error.code === code ? result : Promise.reject(error))
}
