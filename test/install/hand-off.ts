import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { bareRepository } from '../support/git-remote.js'
import { scratchFolder } from '../support/scratch.js'
import { run } from './npm.js'

/** Ana saves and Bo joins, over git, with an installed `collab`. Then Bo installs the hooks. */
export async function expectHandOff(collab: string): Promise<void> {
  const remote = bareRepository()
  async function person(name) {
    const home = scratchFolder()
    const call = (args, input?) =>
      run(collab, args, { cwd: home, env: { HOME: home, USERPROFILE: home }, input })
    await call(['whoami', name])
    await call(['init', 'shop', '--git', remote])
    return { home, call }
  }

  const ana = await person('ana')
  await ana.call(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  await ana.call(['save', '--stdin'], '## Human\nPer till. <private>hunter2-staging</private>\n')
  const bo = await person('bo')
  expect(await bo.call(['join', 'shop', 'pricing'])).toContain('Per till. [redacted by participant]')

  await bo.call(['install'])
  expect(existsSync(join(bo.home, '.claude/skills/collab/SKILL.md'))).toBe(true)
  expect(JSON.parse(await bo.call(['status', '--json'])).hooks.isWorking).toBe(true)
}
