import { closeSync, linkSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { systemCode } from '@collab-blocks/core/internal/errors'
import { checkSize } from './limits/index.js'
import { isNotDownloaded, notDownloaded, placeholderOf } from './placeholder.js'
import type { Root } from './root.js'
import { withTemporaryFile } from './temporary-file.js'

export function createFile(root: Root, path: string, bytes: Uint8Array): boolean {
  const file = prepare(root, path, bytes)
  if (isNotDownloaded(file)) return false
  return withTemporaryFile(dirname(file), bytes, (temporary) => {
    try {
      linkSync(temporary, file)
      return true
    } catch (error) {
      // File systems without hard links each say so with a different code.
      return systemCode(error) !== 'EEXIST' && reserveAndRename(temporary, file)
    }
  })
}

/** Has one winner too, but between its two steps the file is empty. It never holds a part of the content. */
function reserveAndRename(temporary: string, file: string): boolean {
  try {
    closeSync(openSync(file, 'wx'))
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false
    throw error
  }
  try {
    renameSync(temporary, file)
    return true
  } catch (error) {
    rmSync(file, { force: true })
    throw error
  }
}

export function replaceFile(root: Root, path: string, bytes: Uint8Array): void {
  const file = prepare(root, path, bytes)
  if (isNotDownloaded(file)) throw notDownloaded(path)
  withTemporaryFile(dirname(file), bytes, (temporary) => renameSync(temporary, file))
}

export function removeFile(root: Root, path: string): void {
  root.follow(path)
  const file = root.locate(path)
  if (isNotDownloaded(file)) rmSync(placeholderOf(file), { force: true })
  rmSync(file, { force: true })
}

function prepare(root: Root, path: string, bytes: Uint8Array): string {
  checkSize(path, bytes.length)
  const file = root.follow(path)
  mkdirSync(dirname(file), { recursive: true })
  return file
}
