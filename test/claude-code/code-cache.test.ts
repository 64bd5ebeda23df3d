import { readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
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
