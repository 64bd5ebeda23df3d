import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { CollabError, fileFailure, systemCode } from '@collab-blocks/core/internal/errors'
import { hashOf } from '@collab-blocks/core/internal/text'
import { type Context, passingFolderOf } from '../context/context.js'
import { stateHome } from '../machine/places.js'

const WAIT_SECONDS = 120

/** One command at a time changes a root from this machine. The lock is local: a shared folder cannot hold one. */
export async function withRootLock<Result>(context: Context, action: () => Promise<Result>): Promise<Result> {
  const transport = await context.transport()
  const { location } = transport
  const folder = location === undefined ? passingFolderOf(transport) : join(stateHome(), 'locks')
  const release = await acquire(folder, hashOf(location ?? ''))
  try {
    return await action()
  } finally {
    // Fails only if the lock was taken over as stale. Facts are written once, so that loses nothing.
    await release().catch(() => {})
  }
}

async function acquire(folder: string, name: string): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile')
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    return await lockfile.lock(join(folder, name), {
      realpath: false,
      // How long a killed command holds up the next. A live one renews the lock every second.
      stale: 6000,
      update: 1000,
      retries: { retries: WAIT_SECONDS * 20, factor: 1, minTimeout: 33, randomize: true },
      onCompromised: () => {},
    })
  } catch (cause) {
    if (systemCode(cause) !== 'ELOCKED') throw fileFailure(`take a lock in ${folder}`, cause)
    const problem = `Another collab command has been writing to this root for ${WAIT_SECONDS} s.`
    throw new CollabError('locked', problem, 'Wait for it to end, and try again.', { cause })
  }
}
