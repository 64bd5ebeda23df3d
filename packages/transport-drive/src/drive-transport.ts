import { resolve } from 'node:path'
import type { Transport } from '@collab-blocks/core'
import { fileFailure } from '@collab-blocks/core/internal/errors'
import { listFolder, readFile, stampOf } from './reading.js'
import { Root } from './root.js'
import { createFile, removeFile, replaceFile } from './writing.js'

export interface DriveOptions {
  /** The shared folder. It must exist: one that is not mounted is never made afresh in its place. */
  root: string
}

/**
 * A transport over a folder: local, on a file server, or kept in step by a sync service.
 * Its file calls are synchronous, which for many small files is several times faster than the thread pool.
 */
export function driveTransport(options: DriveOptions): Transport {
  const root = new Root(resolve(options.root))

  async function attempt<Result>(verb: string, path: string, action: () => Result): Promise<Result> {
    try {
      return action()
    } catch (error) {
      root.check()
      throw fileFailure(`${verb} ${resolve(root.location, path)}`, error)
    }
  }

  return {
    location: root.location,
    hasRemote: false,
    list: (dir) => attempt('list', dir, () => listFolder(root, dir)),
    read: (path) => attempt('read', path, () => readFile(root, path)),
    stamp: (path) => attempt('read', path, () => stampOf(root, path)),
    create: (path, bytes) => attempt('write', path, () => createFile(root, path, bytes)),
    replace: (path, bytes) => attempt('write', path, () => replaceFile(root, path, bytes)),
    remove: (path) => attempt('remove', path, () => removeFile(root, path)),
    async pull() {
      root.check()
      return { reached: true, changed: [] }
    },
    async push() {
      root.check()
      return 'sent'
    },
  }
}
