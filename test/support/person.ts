import { spawn } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { scratchFolder } from './scratch.js'

export const COLLAB = fileURLToPath(new URL('../../packages/cli/bin/collab.js', import.meta.url))

interface RunOptions {
  input?: string
  cwd?: string
  env?: Record<string, string>
}

export type Person = ReturnType<typeof newMachine>

/** A machine with a home and a project folder of its own, on which the real, built CLI runs. */
export function newMachine(home = scratchFolder()) {
  const project = join(home, 'project')
  mkdirSync(project, { recursive: true })
  const env = { ...process.env, HOME: home, USERPROFILE: home }

  const start = (args: string[], options: RunOptions = {}) => {
    const child = spawn(process.execPath, [COLLAB, ...args], {
      cwd: options.cwd ?? project,
      env: { ...env, ...options.env },
    })
    const output = { stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text
      })
    }
    // A command that refuses early closes its stdin.
    child.stdin.on('error', () => {}).end(options.input)
    const done = new Promise<typeof output & { status: number | null }>((resolve) =>
      child.on('close', (status) => resolve({ ...output, status })),
    )
    return { child, output, done }
  }
  const run = (args: string[], options?: RunOptions) => start(args, options).done
  /** Runs a command that must succeed, and returns its stdout. */
  const text = async (args: string[], options?: RunOptions) => {
    const { status, stdout, stderr } = await run(args, options)
    if (status !== 0) throw new Error(`collab ${args.join(' ')} exited with ${status}:\n${stderr}`)
    return stdout
  }
  const json = async (args: string[], options?: RunOptions) =>
    JSON.parse(await text([...args, '--json'], options))

  return { home, project, env, start, run, text, json }
}

/** Someone who has set their name and run `init shop` with these flags, such as `--drive <path>`. */
export async function newPerson(name: string, ...initFlags: string[]): Promise<Person> {
  const person = newMachine()
  await person.text(['whoami', name])
  await person.text(['init', 'shop', ...initFlags])
  return person
}
