import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './scratch.js'

/** Runs git as a person would, in a folder, and returns its output. */
export function git(folder: string, args: string[], input?: string | Buffer): string {
  const identity = ['-c', 'user.name=By Hand', '-c', 'user.email=hand@example.com']
  return execFileSync('git', [...identity, ...args], {
    cwd: folder,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trimEnd()
}

/** An empty bare repository, which rejects a forced push and any malformed object. */
export function bareRepository(branch = 'main'): string {
  const folder = scratchFolder()
  git(folder, ['init', '--bare', '--template=', `--initial-branch=${branch}`, 'notes.git'])
  const settings = '[receive]\ndenyNonFastForwards\nfsckObjects\nautogc = false\n[http]\nreceivepack\n'
  writeFileSync(join(folder, 'notes.git', 'config'), settings, { flag: 'a' })
  return join(folder, 'notes.git')
}

/** The content of every object in a repository, whether or not a branch leads to it. */
export function everythingIn(repository: string): string {
  return git(repository, ['cat-file', '--batch-all-objects', '--batch'])
}
