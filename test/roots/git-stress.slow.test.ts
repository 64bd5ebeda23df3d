import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { git } from '../support/git-remote.js'
import { gitServer } from '../support/git-server.js'
import { COLLAB } from '../support/person.js'
import { seeded } from './cloud.fixture.js'
import { expectSettled, gitPerson } from './git.fixture.js'

/** Runs a command, and after `ms` kills it: alone, or with the git that it started. Undefined if it was killed. */
async function runUntil(ms: number, withGit: boolean, { project, env }, args: string[], input = '') {
  const child = spawn(process.execPath, [COLLAB, ...args, '--json'], { cwd: project, env, detached: true })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk
    })
  }
  child.stdin.on('error', () => {}).end(input)
  const timer = setTimeout(() => process.kill(withGit ? -child.pid : child.pid, 'SIGKILL'), ms)
  child.on('exit', () => clearTimeout(timer))
  const [status] = await once(child, 'close')
  if (status !== null) expect(status, output).toBe(0)
  return status === null ? undefined : output
}

test('8 clones that save and open sessions at once, and are killed at random, lose nothing', async () => {
  const random = seeded(Number(process.env.TEST_SEED ?? 1))
  const { url, repository } = await gitServer()
  const first = await gitPerson('p0', url)
  await first.open()
  const people = [first, ...(await Promise.all([1, 2, 3, 4, 5, 6, 7].map((n) => gitPerson(`p${n}`, url))))]

  const [acknowledged, killed, topics] = [[], [], []]
  // Kills are spread over the time that a command takes on this machine, under this load.
  let usualMs = 1000
  async function attempt(person, args, input) {
    const start = performance.now()
    const isDoomed = random.chance(0.3)
    const output = await runUntil(
      isDoomed ? random.below(usualMs) : 200_000,
      random.chance(0.5),
      person,
      args,
      input,
    )
    if (!isDoomed) usualMs = (3 * usualMs + performance.now() - start) / 4
    expect(isDoomed || output !== undefined).toBe(true)
    return output !== undefined
  }
  await Promise.all(
    people.map(async (person, who) => {
      for (let saves = 0, tries = 0; saves < 10; tries++) {
        const topic = `topic-${who}-${tries}`
        if (tries % 6 === 1 && (await attempt(person, ['new', 'shop', topic, '--goal', 'More'])))
          topics.push(topic)
        const said = `said-${who}-${tries}.`
        const isSaved = await attempt(person, ['save', '--stdin', '--session', 'shop/1'], said)
        ;(isSaved ? acknowledged : killed).push(said)
        if (isSaved) saves++
        await sleep(random.below(50))
      }
    }),
  )
  for (const _round of ['send', 'receive']) {
    for (const person of people) expect(await person.json(['refresh'])).toMatchObject({ sync: 'sent' })
  }

  const files = expectSettled(
    repository,
    people.map(({ clone }) => clone),
  )
  const blocks = Object.entries(files).filter(([path]) => /_pricing\/p\d_/.test(path))
  const copiesOf = (said) => blocks.filter(([, text]) => text.includes(said)).length
  expect(acknowledged.map(copiesOf)).toEqual(Array(80).fill(1))
  expect(killed.length).toBeGreaterThan(5)
  expect(Math.max(...killed.map(copiesOf))).toBeLessThanOrEqual(1)
  expect(JSON.parse(files['shop/session-001_pricing/_meta.json']).total_saves).toBe(blocks.length)
  const indexed = JSON.parse(files['_index.json']).workspaces[0].sessions.map(({ topic }) => topic)
  expect(indexed).toEqual(expect.arrayContaining(topics))
  expect(git(repository, ['fsck', '--strict', '--no-dangling'])).toBe('')
}, 900_000)
