import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import git, { type CommitObject, type FsClient } from 'isomorphic-git'
import { gitFolder, stateFile, writeWhole } from './layout.js'

/** isomorphic-git writes in place, so that a kill would leave half an object or an empty ref. This does not. */
function wholeFileSystem(root: string): FsClient {
  return {
    promises: {
      ...fs.promises,
      readFile: async (file: string, options?: BufferEncoding) => fs.readFileSync(file, options),
      async writeFile(file: string, content: string | Uint8Array) {
        fs.mkdirSync(dirname(file), { recursive: true })
        writeWhole(root, file, content)
      },
    },
  }
}

/** A clone's objects, refs and settings, for the length of one operation under its lock. */
export class Repository {
  readonly root: string
  /** What every call of isomorphic-git takes. */
  readonly context: { fs: FsClient; dir: string; gitdir: string; cache: object }

  constructor(root: string) {
    this.root = root
    this.context = { fs: wholeFileSystem(root), dir: root, gitdir: gitFolder(root), cache: {} }
  }

  has(name: string): boolean {
    return fs.existsSync(join(this.context.gitdir, name))
  }

  forget(...names: Parameters<typeof stateFile>[1][]): void {
    for (const name of names) fs.rmSync(stateFile(this.root, name), { force: true })
  }

  async resolve(ref: string): Promise<string | undefined> {
    try {
      return await git.resolveRef({ ...this.context, ref })
    } catch (error) {
      if (error instanceof git.Errors.NotFoundError) return undefined
      throw error
    }
  }

  setRef(ref: string, value: string): Promise<void> {
    return git.writeRef({ ...this.context, ref, value, force: true })
  }

  async readObject(oid: string): Promise<Buffer> {
    const found = await git.readObject({ ...this.context, oid, format: 'content' })
    if (found.format !== 'content') throw new Error(`object ${oid} is damaged`)
    return Buffer.from(found.object.buffer, found.object.byteOffset, found.object.length)
  }

  writeObject(type: 'blob' | 'tree', object: Uint8Array): Promise<string> {
    return git.writeObject({ ...this.context, type, object, format: 'content' })
  }

  async readCommit(oid: string): Promise<CommitObject> {
    return (await git.readCommit({ ...this.context, oid })).commit
  }

  /** A branch with no commit yet has no tree. */
  async treeOf(commit: string | undefined): Promise<string | undefined> {
    return commit && (await this.readCommit(commit)).tree
  }

  async mergeBase(a: string | undefined, b: string | undefined): Promise<string | undefined> {
    if (a === undefined || b === undefined) return undefined
    return a === b ? a : (await git.findMergeBase({ ...this.context, oids: [a, b] }))[0]
  }
}
