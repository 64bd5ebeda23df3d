import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { codeCacheFolder } from '@collab-blocks/client/internal/machine'
import { removeIdle } from '@collab-blocks/client/internal/mailbox'

/** Each version of a hook and of Node has a file. One that is still in use is simply made again. */
const KEEP_MS = 7 * 86_400_000

/**
 * Runs a hook's bundle, which is a function of `require` and `__dirname`, from V8's bytecode where it can.
 * Compiling takes half of a hook's own time, and Node has a cache of its own only from version 22.
 */
export function runCached(source: string, digest: string, require: NodeJS.Require, folder: string): void {
  let script: Script | undefined
  try {
    script = cachedScript(
      source,
      join(codeCacheFolder(), `${digest}-${process.arch}-${process.version}`),
      require,
    )
  } catch {
    // A full or read-only disk costs only time.
  }
  ;(script ?? new Script(source)).runInThisContext()(require, folder)
}

function cachedScript(source: string, file: string, require: NodeJS.Require): Script | undefined {
  if (existsSync(file)) return new Script(source, { cachedData: readFileSync(file) })
  const folder = dirname(file)
  // Nothing is written for someone who has set nothing up.
  if (!existsSync(dirname(folder))) return undefined
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  removeIdle(folder, KEEP_MS)
  // V8 would otherwise cache only the functions that have run.
  const { setFlagsFromString }: typeof import('node:v8') = require('node:v8')
  setFlagsFromString('--no-lazy')
  const script = new Script(source)
  setFlagsFromString('--lazy')
  writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { mode: 0o600, flush: true })
  renameSync(`${file}.${process.pid}`, file)
  return script
}
