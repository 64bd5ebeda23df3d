import * as fs from 'node:fs'
import { join } from 'node:path'
import git, { type CommitObject, type FsClient } from 'isomorphic-git'
import { cloneFileSystem } from './file-system.js'
import { gitFolder, stateFile, textOf } from './layout.js'

/** A clone's objects, refs and settings, for the length of one operation under its lock. */
export class Repository {
  readonly root: string
  /** What every call of isomorphic-git takes. */
  readonly context: { fs: FsClient; dir: string; gitdir: string; cache: object }
  private readonly lostPacks = new Set<string>()

  constructor(root: string) {
    this.root = root
    this.context = {
      fs: cloneFileSystem(root, this.lostPacks),
      dir: root,
      gitdir: gitFolder(root),
      cache: {},
    }
  }

  has(name: string): boolean {
    return fs.existsSync(join(this.context.gitdir, name))
  }

  forget(...names: Parameters<typeof stateFile>[1][]): void {
    for (const name of names) fs.rmSync(stateFile(this.root, name), { force: true })
  }

  /** Reads the ref's own file ahead of packed-refs, as git does. The other order misses a ref that a gc is packing. */
  async resolve(ref: string): Promise<string | undefined> {
    const loose = textOf(join(this.context.gitdir, ref)).trim()
    try {
      return await git.resolveRef({ ...this.context, ref: loose || ref })
    } catch (error) {
      if (error instanceof git.Errors.NotFoundError) return undefined
      throw error
    }
  }

  setRef(ref: string, value: string): Promise<void> {
    return git.writeRef({ ...this.context, ref, value, force: true })
  }

  async readObject(oid: string): Promise<Buffer> {
    const found = await this.despiteRepack(() => git.readObject({ ...this.context, oid, format: 'content' }))
    if (found.format !== 'content') throw new Error(`object ${oid} is damaged`)
    return Buffer.from(found.object.buffer, found.object.byteOffset, found.object.length)
  }

  writeObject(type: 'blob' | 'tree', object: Uint8Array): Promise<string> {
    return git.writeObject({ ...this.context, type, object, format: 'content' })
  }

  async readCommit(oid: string): Promise<CommitObject> {
    return (await this.despiteRepack(() => git.readCommit({ ...this.context, oid }))).commit
  }

  /** A branch with no commit yet has no tree. */
  async treeOf(commit: string | undefined): Promise<string | undefined> {
    return commit && (await this.readCommit(commit)).tree
  }

  async mergeBase(a: string | undefined, b: string | undefined): Promise<string | undefined> {
    if (a === undefined || b === undefined) return undefined
    if (a === b) return a
    return (await this.despiteRepack(() => git.findMergeBase({ ...this.context, oids: [a, b] })))[0]
  }

  /** A gc deletes a pack only once its objects are stored elsewhere, so a read that lost one looks again. */
  private async despiteRepack<Result>(read: () => Promise<Result>): Promise<Result> {
    const lost = this.lostPacks.size
    try {
      return await read()
    } catch (error) {
      if (this.lostPacks.size === lost) throw error
      return this.despiteRepack(read)
    }
  }
}
