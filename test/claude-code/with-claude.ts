import { execFile } from 'node:child_process'
import { networkInterfaces } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import type { Person } from '../support/person.js'
import { type Step, startModel } from './mock-model.js'

interface SayOptions {
  /** The id of the conversation to go on with. */
  resume?: string
  flags?: string[]
  cwd?: string
}

export type ClaudeUser = Awaited<ReturnType<typeof withClaude>>

function claudeFolder() {
  const folder = process.env.TEST_CLAUDE_FOLDER
  const isCutOff = Object.keys(networkInterfaces()).every((name) => name === 'lo')
  if (folder && isCutOff) return folder
  throw new Error('Claude Code runs only in a loopback-only network namespace. Use `npm run test:e2e`.')
}

/**
 * Gives a person the real Claude Code and a mock model of their own. Their `collab` commands find both from
 * then on. `collab` is not on the PATH.
 */
export async function withClaude(person: Person) {
  const folder = claudeFolder()
  const model = await startModel()
  Object.assign(person.env, {
    PATH: [folder, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    SHELL: '/bin/bash',
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'a-dummy-key-for-the-mock-model',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  })

  /** Runs `claude` with these arguments, and returns its stdout. It must succeed. */
  const claude = (args: string[], { cwd = person.project, input = '' } = {}) =>
    new Promise<string>((resolve, reject) => {
      const options = { cwd, env: person.env, timeout: 120_000, maxBuffer: 1 << 26 }
      execFile(join(folder, 'claude'), args, options, (error, stdout) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
      ).stdin?.end(input)
    })

  /** One prompt, which the model answers with `steps`. A tool call that needs permission is denied. */
  const say = async (prompt: string, steps: Step[] = [], { resume, flags = [], cwd }: SayOptions = {}) => {
    const before = model.requests.length
    model.script(...steps)
    const output = ['--output-format', 'stream-json', '--verbose', '--include-hook-events']
    const args = ['-p', '--permission-mode', 'default', ...output, ...(resume ? ['--resume', resume] : [])]
    const stdout = await claude([...args, ...flags], { cwd, input: prompt })
    const events = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    const result = events.findLast((event) => event.type === 'result')
    const last = model.requests.slice(before).at(-1)
    return {
      id: result.session_id as string,
      /** All that the model had been sent by the end of the turn. */
      seen: last?.text ?? '',
      toolResults: last?.toolResults ?? [],
      /** The input of each tool call that would have asked for permission. */
      denied: result.permission_denials.map((denial) => denial.tool_input),
      /** One for each hook that ran: `hook_event`, `stdout`, `exit_code`. */
      hooks: events.filter((event) => event.subtype === 'hook_response'),
      /** The host's own account of its `skills`, `plugins` and `mcp_servers`. */
      init: events.find((event) => event.subtype === 'init'),
    }
  }

  return { ...person, model, claude, say }
}
