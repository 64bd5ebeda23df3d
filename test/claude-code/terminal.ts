import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { scratchFolder } from '../support/scratch.js'
import type { Step } from './mock-model.js'
import type { ClaudeUser } from './with-claude.js'

const PERMISSION = 'Do you want to proceed?'

/** Claude Code as a person has it: interactive, here under a tmux server of its own. */
export async function openTerminal({ env, home, project, model }: ClaudeUser) {
  const stateFile = join(home, '.claude.json')
  const withoutDialogs = {
    ...(existsSync(stateFile) && JSON.parse(readFileSync(stateFile, 'utf8'))),
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY.slice(-20)] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  }
  writeFileSync(stateFile, JSON.stringify(withoutDialogs))

  model.skipSideRequests()
  const socket = join(scratchFolder(), 'tmux')
  const tmux = (...args: string[]) =>
    execFileSync('tmux', ['-u', '-S', socket, ...args], { env, cwd: project, encoding: 'utf8' })
  tmux('new-session', '-d', '-x', '250', '-y', '60', 'claude', '--permission-mode', 'default')
  const pid = tmux('display-message', '-p', '#{pane_pid}').trim()
  // It must be gone before its home is removed, or it would write there again.
  onTestFinished(async () => {
    tmux('kill-server')
    await expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false)
  })

  const screen = () => tmux('capture-pane', '-p', '-J')
  const shows = (text: string) => expect.poll(screen, { timeout: 40_000 }).toContain(text)
  /** Enters a prompt, which the model answers with `steps`. */
  const enter = async (prompt: string, steps: Step[] = []) => {
    model.script(...steps)
    tmux('send-keys', '-l', prompt)
    await shows(prompt)
    tmux('send-keys', 'Enter')
  }
  /** A dialog ignores keys for a moment after it opens. */
  const allow = async () => {
    await shows(PERMISSION)
    const afterEnter = () => tmux('send-keys', 'Enter') + screen()
    await expect.poll(afterEnter, { timeout: 40_000, interval: 1000 }).not.toContain(PERMISSION)
  }
  await shows('❯')
  return { shows, enter, allow }
}

function isRunning(pid: string): boolean {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'))
  } catch {
    return false
  }
}
