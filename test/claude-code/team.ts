import { execFileSync } from 'node:child_process'
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { newMachine } from '../support/person.js'
import { filesBelow, scratchFolder } from '../support/scratch.js'
import { bash } from './mock-model.js'
import { type ClaudeUser, withClaude } from './with-claude.js'

const CLI = fileURLToPath(new URL('../../packages/cli', import.meta.url))

export const heredoc = (command: string, text: string) =>
  bash(`${command} <<'COLLAB_END'\n${text}\nCOLLAB_END`)

/** The text of all the blocks below a folder. */
export const blocksBelow = (folder: string) =>
  Object.entries(filesBelow(folder))
    .filter(([path]) => /_\d{8}T\d{6}Z(_\d+)?\.md$/.test(path))
    .map(([, text]) => text)
    .join('\n')

export function buildPlugin(): string {
  const folder = join(scratchFolder(), 'the plugin')
  execFileSync(process.execPath, [join(CLI, 'scripts/build-plugin.mjs'), folder])
  return folder
}

/** Installs as `npx` would: from a copy of the package, which is then evicted. */
export async function runInstall(user: ClaudeUser): Promise<void> {
  const cache = join(scratchFolder(), '_npx')
  for (const part of ['package.json', 'bin', 'dist/bundle']) {
    cpSync(join(CLI, part), join(cache, part), { recursive: true })
  }
  execFileSync(process.execPath, [join(cache, 'bin/collab.js'), 'install'], { env: user.env })
  rmSync(cache, { recursive: true })
}

/** Installs the plugin from a git repo, so that the host runs it from its cache of the committed files. */
export async function installPlugin(user: ClaudeUser): Promise<void> {
  const repo = buildPlugin()
  const git = (...args: string[]) => execFileSync('git', args, { cwd: repo, env: user.env, stdio: 'pipe' })
  git('init')
  git('add', '.')
  git('-c', 'user.name=a', '-c', 'user.email=a@b.test', 'commit', '-m', 'Release')
  // The host takes a marketplace for a git repo only by a web address.
  const url = 'https://127.0.0.1/collab-plugin.git'
  git('config', '--global', `url.${repo}.insteadOf`, url)
  await user.claude(['plugin', 'marketplace', 'add', url])
  await user.claude(['plugin', 'install', 'collab@collab-blocks'])
  rmSync(repo, { recursive: true })
}

/** Someone on the workspace `shop` in this root, with Claude Code and our hooks. Their home has an awkward name. */
export async function teammate(name: string, root: string, install = runInstall): Promise<ClaudeUser> {
  const user = await withClaude(newMachine(join(scratchFolder(), `${name}'s home`)))
  await user.text(['whoami', name])
  await user.text(['init', 'shop', '--drive', root])
  await install(user)
  return user
}
