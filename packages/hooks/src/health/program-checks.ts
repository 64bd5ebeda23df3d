import { runProgram } from '../sub-session/run-program.js'
import { type Checker, fail, ok } from './check.js'

/** Looks on the PATH, as the host does when it starts a hook. */
function versionCheck(program: string, least: string, fix: string): Checker {
  return {
    name: program,
    async run() {
      const outcome = await runProgram(program, ['--version'], { timeoutMs: 10_000 }).catch(() => undefined)
      const version = /\d{1,9}\.\d{1,9}\.\d{1,9}/.exec(outcome?.stdout ?? '')?.[0]
      if (!version) return [fail(program, outcome ? 'it did not tell its version' : 'not on the PATH', fix)]
      const isOld = version.localeCompare(least, 'en', { numeric: true }) < 0
      return [isOld ? fail(program, `${version} is older than ${least}`, fix) : ok(program, version)]
    },
  }
}

export const programChecks: Checker[] = [
  versionCheck('node', '20.19.0', 'Install a current Node, and put it on the PATH.'),
  // The first version that runs a hook from `args`, with no shell.
  versionCheck('claude', '2.1.139', 'Install or update Claude Code.'),
]
