import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Branch } from '../clone/branch.js'
import type { Repository } from '../clone/repository.js'
import type { GitOptions } from '../options.js'
import { gitIdentity } from './run-git.js'

/** Carries commits, and touches neither the files nor the branch. Each call may throw `unreachable` or `refused`. */
export interface Network {
  defaultBranch(): Promise<string>
  /** The commit at the tip of the remote's branch, now stored here. Undefined if it has no such branch yet. */
  fetch(repository: Repository, branch: Branch): Promise<string | undefined>
  push(repository: Repository, branch: Branch, commit: string): Promise<'sent' | 'behind'>
}

/** The system's git where it is installed, so that people's keys, helpers and proxies apply. */
export async function networkFor(options: GitOptions): Promise<Network> {
  const hasGit = gitIdentity(options.root) !== undefined
  return hasGit
    ? (await import('./system-git.js')).systemGit(options)
    : (await import('./built-in-http.js')).builtInHttp(options)
}

/** Both kinds of client insist on writing a ref. They write it under this remote's name, and it is thrown away. */
export const SCRATCH_REMOTE = 'collab-scratch'

export function clearScratchRefs({ context }: Repository): void {
  rmSync(join(context.gitdir, 'refs', 'remotes', SCRATCH_REMOTE), {
    recursive: true,
    force: true,
    maxRetries: 2,
  })
}

/** A bare repository's HEAD often names a branch that nobody ever pushed. */
export function likelyDefault(branches: string[]): string | undefined {
  return ['main', 'master'].find((name) => branches.includes(name)) ?? branches[0]
}
