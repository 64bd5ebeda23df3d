import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { git } from '../../../test/support/git-remote.js'
import { scratchFolder } from '../../../test/support/scratch.js'
import { cloneRoot, type GitOptions, gitTransport } from './index.js'

export async function newClone(remote: string, more: Partial<GitOptions> = {}) {
  const options = { root: join(scratchFolder(), 'clone'), remote, ...more }
  const { branch } = await cloneRoot(options)
  const transport = gitTransport({ ...options, branch })
  const write = async (files: Record<string, string>) => {
    for (const [path, text] of Object.entries(files)) await transport.replace(path, Buffer.from(text))
  }
  return {
    ...transport,
    root: options.root,
    branch,
    write,
    async send(files: Record<string, string>, note = 'Save') {
      await write(files)
      expect(await transport.push(note)).toBe('sent')
    },
    git: (...args: string[]) => git(options.root, args),
  }
}

export function setEnvironment(name: string, value: string) {
  vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

/** Until the test ends, or `vi.unstubAllEnvs()`. */
export function takeGitOffPath() {
  setEnvironment('PATH', scratchFolder())
}

export function setGitConfig(text: string) {
  const file = join(scratchFolder(), 'gitconfig')
  writeFileSync(file, text)
  setEnvironment('GIT_CONFIG_GLOBAL', file)
}

export function setHook(repository: string, name: string, script: string) {
  mkdirSync(join(repository, 'hooks'), { recursive: true })
  writeFileSync(join(repository, 'hooks', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
}
