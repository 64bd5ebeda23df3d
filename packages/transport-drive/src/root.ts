import { lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { CollabError } from '@collab-blocks/core'
import { fileFailure, systemCode } from '@collab-blocks/core/internal/errors'
import { checkPath, outsideRoot } from '@collab-blocks/core/internal/transport'

export function isAbsence(error: unknown): boolean {
  const code = systemCode(error)
  return code === 'ENOENT' || code === 'ENOTDIR'
}

/** Turns a transport's paths into the system's, and keeps them inside the root. */
export class Root {
  readonly location: string
  /** Where files are made before they get their names. Default: beside them. */
  readonly staging: string | undefined
  readonly #folders = new Map<string, string>()

  constructor(location: string, staging?: string) {
    this.location = location
    this.staging = staging
  }

  /** Throws unless the root is there. Returns its real path. */
  check(): string {
    try {
      return realpathSync.native(this.location + sep)
    } catch (error) {
      if (!isAbsence(error)) throw fileFailure(`open ${this.location}`, error)
      throw new CollabError(
        'root-missing',
        `The shared root ${this.location} is not there.`,
        'Mount or sync that folder and try again. If it has moved, run `collab init` with its new path and --force.',
      )
    }
  }

  /** Where a path really leads, with every link followed. It need not exist. */
  follow(path: string): string {
    checkPath(path)
    const root = this.check()
    const target = realPathOf(join(root, path))
    if (!(target + sep).startsWith(join(root, sep))) throw outsideRoot(path)
    return target
  }

  /** Follows the links among a path's folders, but not the file itself. A burst of reads does so once a folder. */
  locate(path: string): string {
    checkPath(path)
    const cut = path.lastIndexOf('/')
    const dir = path.slice(0, Math.max(cut, 0))
    return (this.#folders.get(dir) ?? this.enter(dir)) + sep + path.slice(cut + 1)
  }

  /** Follows a folder's path afresh, and remembers the answer until the event loop next turns. */
  enter(dir: string): string {
    if (this.#folders.size === 0) setImmediate(() => this.#folders.clear()).unref()
    this.#folders.delete(dir)
    const folder = this.follow(dir)
    this.#folders.set(dir, folder)
    return folder
  }
}

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch (error) {
    if (!isAbsence(error) || dirname(path) === path) throw error
  }
  const parent = realPathOf(dirname(path))
  const file = join(parent, basename(path))
  return isLink(file) ? realPathOf(resolve(parent, readlinkSync(file))) : file
}

export function isLink(file: string): boolean {
  try {
    return lstatSync(file).isSymbolicLink()
  } catch (error) {
    if (isAbsence(error)) return false
    throw error
  }
}
