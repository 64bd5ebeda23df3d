import { readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newMachine } from '../support/person.js'
import { hookHost } from './hook-host.js'

test('a hook says the same with its bytecode absent, cached, cut short, or impossible to write', async () => {
  const { home, hook, collab } = hookHost()
  const folder = join(home, '.claude-collab/code-cache')
  const call = { tool_name: 'Bash', tool_input: { command: 'collab list' } }
  const expectApproval = () => expect(hook('PreToolUse', call).stdout).toContain('"allow"')
  await (await collab()).config({ set: { autosave: true } })

  expectApproval()
  const [file] = readdirSync(folder)
  expectApproval()
  truncateSync(join(folder, file), 5000)
  expectApproval()
  rmSync(folder, { recursive: true })
  writeFileSync(folder, '')
  expectApproval()
})

test('so does a command, and none leaves bytecode for someone who has set nothing up', async () => {
  const ana = newMachine()
  const folder = join(ana.home, '.claude-collab/code-cache')
  await ana.text(['version'])
  expect(readdirSync(ana.home)).toEqual(['project'])
  await ana.text(['config', 'set', 'toast', 'true'])
  const expectSetting = async () =>
    expect(await ana.json(['config', 'get', 'toast'])).toMatchObject({ value: true })

  await expectSetting()
  const [file] = readdirSync(folder)
  truncateSync(join(folder, file), 5000)
  await expectSetting()
  expect(statSync(join(folder, file)).size).toBeGreaterThan(5000)
  rmSync(folder, { recursive: true })
  writeFileSync(folder, '')
  await expectSetting()
})
