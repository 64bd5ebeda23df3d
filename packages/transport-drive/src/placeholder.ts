// iCloud Drive swaps a file that it has not downloaded for a stub named `.<name>.icloud`.
import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { CollabError } from '@collab-blocks/core'

export function placeholderOf(file: string): string {
  return join(dirname(file), `.${basename(file)}.icloud`)
}

/** The name of the file that a placeholder stands for, or undefined if this is none. */
export function nameBehindPlaceholder(name: string): string | undefined {
  return name.startsWith('.') ? /^\.(.+)\.icloud$/.exec(name)?.[1] : undefined
}

export function isNotDownloaded(file: string): boolean {
  return existsSync(placeholderOf(file)) && !existsSync(file)
}

export function notDownloaded(path: string): CollabError {
  return new CollabError(
    'unreadable',
    `${path} is not downloaded from iCloud.`,
    'In Finder, choose "Keep Downloaded" for the shared folder.',
  )
}
