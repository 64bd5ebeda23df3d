import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import { gitFolder } from '../clone/layout.js'
import { SILENCE_MS } from './failures.js'

export interface GitOutput {
  isOk: boolean
  wasSilent: boolean
  stdout: string
  stderr: string
}

/** Set when we run inside a git hook, or by someone debugging git. They would redirect it, or print credentials. */
const NOT_INHERITED =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|.*OBJECT_DIRECTOR.*|QUARANTINE_PATH|TRACE.*|CURL_VERBOSE)$/
const NEVER_PROMPT = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
}
const ON_WINDOWS = process.platform === 'win32'
const GRACE_MS = 300

function environment(token?: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))
  return { ...Object.fromEntries(inherited), ...NEVER_PROMPT, LC_ALL: 'C', COLLAB_GIT_TOKEN: token }
}

/** What git is set to put on commits. Undefined if git is not installed. */
export function gitIdentity(root: string): { name?: string; email?: string } | undefined {
  const args = [`--git-dir=${gitFolder(root)}`, 'config', '--get-regexp', '^user\\.(name|email)$']
  const { error, stdout } = spawnSync('git', args, {
    env: environment(),
    encoding: 'utf8',
    windowsHide: true,
  })
  if (error) return undefined
  return Object.fromEntries(
    [...stdout.matchAll(/^user\.(\w+) (.*)$/gm)].map(([, key, value]) => [key, value]),
  )
}

/** Runs git for as long as it keeps printing, and ends it with its children once it falls silent. */
export function runGit(args: string[], token: string | undefined): Promise<GitOutput> {
  // In a session of its own, ssh has no terminal to prompt on, and one signal reaches every child.
  const child = spawn('git', args, {
    env: environment(token),
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !ON_WINDOWS,
    windowsHide: true,
  })
  const output: GitOutput = { isOk: false, wasSilent: false, stdout: '', stderr: '' }
  return new Promise((resolve, reject) => {
    const finish = (): void => {
      clearTimeout(silence)
      child.stdout.destroy()
      child.stderr.destroy()
      resolve(output)
    }
    const silence = setTimeout(() => {
      output.wasSilent = true
      endTree(child).then(finish)
    }, SILENCE_MS)
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        output[stream] += text
        silence.refresh()
      })
    }
    child.on('error', reject).on('close', finish)
    child.on('exit', (status) => {
      output.isOk = status === 0
      clearTimeout(silence)
      // A shared ssh connection or a credential cache may outlive git, and keep its pipes open.
      setTimeout(() => setImmediate(finish), GRACE_MS).unref()
    })
  })
}

async function endTree({ pid }: ChildProcess): Promise<void> {
  if (pid === undefined) return
  if (ON_WINDOWS) return void spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
  try {
    // Asked first, git removes its lock files.
    process.kill(-pid, 'SIGTERM')
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS))
    process.kill(-pid, 'SIGKILL')
  } catch {
    // No process of the group is left.
  }
}
