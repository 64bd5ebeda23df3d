// Compiling takes much of a short process's time, and Node keeps V8's bytecode by itself only from version 22.
// A full or read-only disk costs only that time, so nothing here throws.
import { existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { removeIdle, writePrivately } from '../mailbox/state-files.js'
import { stateHome } from './places.js'

/** Each version of the code and of Node has files of its own. One that is still in use is simply made again. */
const KEEP_MS = 7 * 86_400_000

/** It can be deleted at any time. */
export function codeCacheFolder(): string {
  return join(stateHome(), 'code-cache')
}

const fileOf = (key: string): string => join(codeCacheFolder(), `${key}-${process.arch}-${process.version}`)

export function readBytecode(key: string): Buffer | undefined {
  try {
    return readFileSync(fileOf(key))
  } catch {
    return undefined
  }
}

/** Nothing is written for someone who has set nothing up. */
export function storeBytecode(key: string, compile: () => Uint8Array): void {
  try {
    if (!existsSync(stateHome())) return
    removeIdle(codeCacheFolder(), KEEP_MS)
    const temporary = `${fileOf(key)}.${process.pid}`
    // Flushed, since V8 would run a file that a power cut had damaged.
    writePrivately(temporary, compile(), true)
    renameSync(temporary, fileOf(key))
  } catch {}
}
