import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../support/scratch.js'

const PROGRAM = `
const fs = require('node:fs')
const args = process.argv.slice(2)
const call = { pid: process.pid, args, input: fs.readFileSync(0, 'utf8') }
fs.appendFileSync(__dirname + '/calls', JSON.stringify(call) + '\\n')
;(function act() {
  const { hangs, fails, result = 'Per till.', usd = 0.01 } = JSON.parse(fs.readFileSync(__dirname + '/role', 'utf8') || '{"hangs":1}')
  if (hangs) return setTimeout(act, 20)
  console.log(JSON.stringify({ is_error: !!fails, result: fails ?? result, total_cost_usd: usd }))
  process.exitCode = fails ? 1 : 0
})()`

/** A program that records its calls and answers as `claude -p` does. Put `folder` first on the PATH. */
export function standIn(name: string) {
  const folder = scratchFolder()
  writeFileSync(join(folder, name), `#!/usr/bin/env node${PROGRAM}`, { mode: 0o755 })
  writeFileSync(join(folder, `${name}.cmd`), `@node "%~dp0${name}" %*`)
  /** One that `hangs` goes on when it is given another role. */
  const play = (role: { hangs?: boolean; fails?: string; result?: string; usd?: number }) =>
    writeFileSync(join(folder, 'role'), JSON.stringify(role))
  play({})
  const log = join(folder, 'calls')
  const lines = () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [])
  return { folder, play, calls: () => lines().map((line) => JSON.parse(line)) }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
