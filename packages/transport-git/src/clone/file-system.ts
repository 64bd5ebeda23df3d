// Git's housekeeping goes on in the background after a fetch, and a person may start it at any time. It deletes packs
// that it has combined and folders that are empty. Git copes with that, and isomorphic-git needs this help to.
import * as fs from 'node:fs'
import { basename, dirname } from 'node:path'
import { systemCode } from '@collab-blocks/core/internal/errors'
import type { FsClient } from 'isomorphic-git'
import { writeWhole } from './layout.js'

const WRITE_TRIES = 3

/** The files as isomorphic-git sees them. Each pack or pack index that it fails to read is added to `lostPacks`. */
export function cloneFileSystem(root: string, lostPacks: Set<string>): FsClient {
  return {
    promises: {
      ...fs.promises,

      async readFile(file: string, options?: BufferEncoding) {
        try {
          return fs.readFileSync(file, options)
        } catch (error) {
          if (/\.(idx|pack)$/.test(file)) lostPacks.add(file)
          throw error
        }
      },

      async readdir(folder: string) {
        const names = fs.readdirSync(folder)
        if (basename(folder) !== 'pack') return names
        // A pack is deleted ahead of its index.
        return names.filter((name) => names.includes(name.replace(/\.idx$/, '.pack')))
      },

      /** isomorphic-git writes in place, so that a kill would leave half an object or an empty ref. This does not. */
      async writeFile(file: string, content: string | Uint8Array) {
        for (let tries = 1; ; tries++) {
          try {
            fs.mkdirSync(dirname(file), { recursive: true })
            return writeWhole(root, file, content)
          } catch (error) {
            if (tries === WRITE_TRIES || systemCode(error) !== 'ENOENT') throw error
          }
        }
      },
    },
  }
}
