// `npm run test:e2e [-- <vitest filters>]`: installs the real Claude Code, then runs the e2e tests in a network
// namespace that has loopback only, so that nothing it does can leave the machine.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const VERSION = '2.1.358'
const INSIDE = '--inside-namespace'

const self = fileURLToPath(import.meta.url)
const repo = join(self, '../../..')
const cache = join(repo, 'node_modules/.cache', `claude-code-${VERSION}`)
// The package for this platform holds the binary itself, so no install script has to run.
const binaryFolder = join(cache, `node_modules/@anthropic-ai/claude-code-linux-${process.arch}`)

function install() {
  const finished = join(cache, 'installed')
  if (existsSync(finished)) return
  const flags = ['--prefix', cache, '--ignore-scripts', '--no-audit', '--no-fund']
  execFileSync('npm', ['install', ...flags, `@anthropic-ai/claude-code@${VERSION}`], { stdio: 'inherit' })
  writeFileSync(finished, '')
}

function enterNamespace(args) {
  const unshare = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-root-user']
  if (spawnSync('unshare', [...unshare, 'ip', 'link', 'set', 'lo', 'up']).status !== 0) {
    console.error('The e2e tests need Linux, `ip`, and permission to run `unshare --net`. Nothing was run.')
    return 1
  }
  install()
  execFileSync(process.execPath, ['scripts/turbo.mjs', 'build'], { cwd: repo, stdio: 'inherit' })
  return spawnSync('unshare', [...unshare, process.execPath, self, INSIDE, ...args], { stdio: 'inherit' })
    .status
}

function runTests(args) {
  execFileSync('ip', ['link', 'set', 'lo', 'up'])
  return spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--project', 'e2e', ...args], {
    cwd: repo,
    env: {
      PATH: process.env.PATH,
      CI: process.env.CI,
      NO_COLOR: process.env.NO_COLOR,
      TEST_CLAUDE_FOLDER: binaryFolder,
    },
    stdio: 'inherit',
  }).status
}

const args = process.argv.slice(2)
process.exitCode = (args[0] === INSIDE ? runTests(args.slice(1)) : enterNamespace(args)) ?? 1
