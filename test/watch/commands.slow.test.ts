import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { bareRepository } from '../support/git-remote.js'
import { newMachine, newPerson } from '../support/person.js'
import { scratchFolder } from '../support/scratch.js'
import { isAlive, standIn } from './stand-in.js'
import { until } from './team.js'

const HOOKS_BIN = fileURLToPath(new URL('../../packages/hooks/bin/collab-hooks.js', import.meta.url))

async function pair(...rootFlags) {
  const claude = standIn('claude')
  const [ana, bo] = [await newPerson('ana', ...rootFlags), await newPerson('bo', ...rootFlags)]
  bo.env.PATH = [claude.folder, bo.env.PATH].join(delimiter)
  onTestFinished(async () => void (await bo.run(['watch', '--stop'])))
  return { ana, bo, claude }
}

const checkOf = async (person, name) =>
  JSON.parse((await person.run(['doctor', '--json'])).stdout).checks.find((check) => check.name === name)

test('over git, the daemon reports a message and a block, answers, and stops cleanly', async () => {
  const { ana, bo } = await pair('--git', bareRepository())
  await ana.text(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  const daemon = bo.start(['watch', '--interval', '5', '--auto-wake', '--session', 'shop/pricing'])
  await until(() => expect(daemon.output.stdout).toContain('auto-wake on with the brief of shop/pricing'))

  await ana.text(['save', '--stdin', '--gist', 'Per till it is'], { input: 'We talked.' })
  await ana.text(['send', 'QUESTION: per\u001b[2J seat?\nStopped'])

  await until(() => {
    expect(daemon.output.stdout).toMatch(/^\S+ ana to everyone: QUESTION: per\[2J seat\? Stopped$/m)
    expect(daemon.output.stdout).toMatch(/ana saved ana_\w+ in shop\/session-001_pricing: Per till it is/)
    expect(daemon.output.stdout).toContain('Answered 1 message (sent, $0.01): [automatic reply] Per till.')
  })
  expect((await ana.json(['read'])).messages[1]).toMatchObject({ from: 'bo', auto: true })
  await bo.text(['watch', '--stop'])
  expect(await daemon.done).toMatchObject({ status: 0, stderr: '' })
})

test('a detached daemon shows in status and doctor, is alone, and is recovered from after kill -9', async () => {
  const { ana, bo } = await pair('--drive', scratchFolder())
  const { id } = await ana.json(['send', 'Hello'])
  await bo.text(['config', 'set', 'autoWake', 'true'])
  expect(await checkOf(bo, 'daemon')).toMatchObject({ state: 'warn', fix: 'Run: collab watch --detach' })

  const { pid } = await bo.json(['watch', '--detach', '--interval', '7', '--no-auto-wake'])

  await until(async () =>
    expect(await bo.json(['status'])).toMatchObject({
      daemon: { isRunning: true, pid, interval: 7, lastSeenId: id },
      wake: { autoWake: false, wakesLeft: 6, usdLeft: 1 },
      pending: 1,
    }),
  )
  expect((await checkOf(bo, 'daemon')).state).toBe('ok')
  for (const again of [['watch'], ['watch', '--detach']])
    expect(await bo.run(again)).toMatchObject({ status: 1, stderr: expect.stringContaining(`pid ${pid}`) })

  process.kill(pid, 'SIGKILL')
  await until(async () => expect((await checkOf(bo, 'daemon')).detail).toContain('was killed'))
  const next = await bo.json(['watch', '--detach'])
  expect(await checkOf(bo, 'auto-wake')).toMatchObject({
    state: 'warn',
    detail: 'on, with no brief to answer from',
  })
  expect(await bo.json(['watch', '--stop'])).toEqual({ stopped: true, pid: next.pid })
  expect(await bo.text(['watch', '--stop'])).toBe('The daemon is not running.\n')
  expect(await bo.json(['clear-pending'])).toEqual({ cleared: 1 })
})

test.skipIf(process.platform === 'win32')(
  'a signal in mid-wake ends claude and the daemon cleanly',
  async () => {
    const { ana, bo, claude } = await pair('--drive', scratchFolder())
    claude.play({ hangs: true })
    await ana.text(['send', 'QUESTION: per seat?'])
    const daemon = bo.start(['watch', '--auto-wake', '--json'])
    await until(() => expect(claude.calls()).toHaveLength(1))

    daemon.child.kill('SIGTERM')

    const { status, stdout } = await daemon.done
    const events = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).type)
    expect([status, events]).toEqual([0, ['watching', 'message', 'stopped']])
    expect(isAlive(claude.calls()[0].pid)).toBe(false)
    expect((await checkOf(bo, 'daemon')).state).toBe('ok')
  },
)

test('the hooks package’s own bin runs the same daemon', async () => {
  const { ana, bo } = await pair('--drive', scratchFolder())
  const hooks = async (...args) =>
    (await promisify(execFile)(process.execPath, [HOOKS_BIN, ...args], { env: bo.env })).stdout
  await ana.text(['send', 'Hello', '--to', 'bo'])
  expect(await hooks('wake-once')).toContain('1 message awaits a reply. Auto-wake is off.')
  expect(await hooks('wake-once', '--auto-wake')).toContain('[automatic reply] Per till.')
  expect(await hooks('clear-pending')).toContain('Cleared 2 pending messages')
  await hooks('watch', '--detach', '--no-toast', '--poll-from', 'ana', '--poll-from', 'cy')
  expect(await hooks('status')).toMatch(/Daemon +pid \d+, every 15 s, only ana and cy, toast off/)
  expect(await hooks('watch', '--stop')).toContain('Stopped the daemon')
  await expect(hooks('watch', '--interval', '1')).rejects.toMatchObject({ code: 2 })
})

test('a wrong call exits 2, and a daemon that cannot work says why before it detaches', async () => {
  const nobody = newMachine()
  for (const flags of [
    ['--interval', '4'],
    ['--detach', '--stop'],
    ['--poll-from', '../x'],
  ])
    expect((await nobody.run(['watch', ...flags])).status).toBe(2)
  expect(await nobody.run(['watch', '--detach'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('collab whoami'),
  })
})

test('a mistyped session to expose is refused at the start', async () => {
  const bo = await newPerson('bo')
  const { status, stderr } = await bo.run(['watch', '--detach', '--auto-wake', '--session', 'shop/prising'])
  expect([status, stderr]).toEqual([1, expect.stringContaining('There is no session "prising"')])
})

test('a daemon outlasts a root that goes away, and does not make it anew', async () => {
  const root = join(scratchFolder(), 'nas')
  mkdirSync(root)
  const { ana, bo } = await pair('--drive', root)
  renameSync(root, `${root}-away`)
  const { output } = bo.start(['watch', '--interval', '5'])
  await until(() => expect(output.stderr).toContain(root))
  expect(existsSync(root)).toBe(false)

  renameSync(`${root}-away`, root)
  await ana.text(['send', 'Back'])

  await until(() => expect(output.stdout).toContain('ana to everyone: Back'))
  expect(output.stdout).toContain('Reached the shared root again')
  expect(output.stderr.match(/is not there/g)).toHaveLength(1)
})
