import { randomUUID } from 'node:crypto'
import { closeSync, fsyncSync, lstatSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

// Dropbox does not sync names that start with `.~`, nor OneDrive those that end in `.tmp`.
const PREFIX = '.~collab-'
const SUFFIX = '.tmp'
/** Long, because the file's time may come from a clock that is hours off. */
const STALE_AFTER_MS = 24 * 60 * 60 * 1000

const sweptFolders = new Set<string>()

export function isTemporary(name: string): boolean {
  return name.startsWith(PREFIX) && name.endsWith(SUFFIX)
}

/** Gets the bytes safely onto the disk under a hidden name in `folder`, for `publish` to give them their real one. */
export function withTemporaryFile<Result>(
  folder: string,
  bytes: Uint8Array,
  publish: (temporary: string) => Result,
): Result {
  sweep(folder)
  const temporary = join(folder, PREFIX + randomUUID() + SUFFIX)
  const descriptor = openSync(temporary, 'wx')
  try {
    try {
      writeFileSync(descriptor, bytes)
      fsyncSync(descriptor)
    } finally {
      closeSync(descriptor)
    }
    return publish(temporary)
  } finally {
    rmSync(temporary, { force: true })
  }
}

/** Clears what killed writers left, once for each folder that this process writes to. */
function sweep(folder: string): void {
  if (sweptFolders.has(folder)) return
  sweptFolders.add(folder)
  for (const name of readdirSync(folder).filter(isTemporary)) {
    const file = join(folder, name)
    try {
      if (Date.now() - lstatSync(file).mtimeMs > STALE_AFTER_MS) rmSync(file)
    } catch {
      // Gone already, or another user's to remove. It is hidden, and no reason to fail a write.
    }
  }
}
