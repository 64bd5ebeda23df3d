import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test, vi } from 'vitest'
import { bareRepository, everythingIn, git } from '../support/git-remote.js'
import { gitServer } from '../support/git-server.js'
import { sshServer } from '../support/git-sshd.js'
import { newMachine, newPerson } from '../support/person.js'
import { filesBelow, scratchFolder } from '../support/scratch.js'
import { expectSettled, gitPerson } from './git.fixture.js'

const TOKEN = 'tok3n-of-the-team'
const SAVE = ['save', '--stdin', '--session', 'shop/pricing']
const gitConfig =
  (text: string) =>
  ({ home }) =>
    writeFileSync(join(home, '.gitconfig'), text)

/** Two people take turns, neither of them pulling first. No machine here has a git identity. */
async function handOff({ url, repository }, env = {}, prepare = undefined) {
  const ana = await gitPerson('ana', url, env, prepare)
  await ana.open()
  const bo = await gitPerson('bo', url, env, prepare)
  for (const [person, said] of [
    [ana, 'first'],
    [bo, 'second'],
    [ana, 'third'],
  ])
    expect(await person.save(said)).toMatchObject({ sync: 'sent', warnings: [] })
  for (const said of ['first', 'second', 'third']) expect(await bo.brief()).toContain(said)
  expectSettled(repository, [ana.clone, bo.clone])
  return { ana, bo }
}

function certificate() {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratchFolder(), name))
  const names = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1']
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...names],
    {
      stdio: 'ignore',
    },
  )
  return { file: cert, tls: { key: readFileSync(key), cert: readFileSync(cert) } }
}

/** Every file on the machine, those of git too, and every object in the clone. */
const allOn = ({ home, clone }) => JSON.stringify(filesBelow(home)) + everythingIn(clone)

test('a path to an empty remote whose branch is not main, under core.autocrlf', async () => {
  const repository = bareRepository('trunk')
  await handOff({ url: repository, repository }, {}, gitConfig('[core]\nautocrlf = true\n'))
  expect(git(repository, ['branch'])).toBe('* trunk')
  expect(git(repository, ['log', '--format=%an: %s']).split('\n')).toEqual([
    ...['ana', 'bo', 'ana'].map((name) => `${name}: Save a block by ${name} in shop/session-001_pricing`),
    'ana: Open shop/session-001_pricing',
    'ana: Create shop',
  ])
})

test('ssh', async () => {
  const server = await sshServer()
  await handOff(server, { GIT_SSH_COMMAND: server.sshCommand('member') })
})

test('HTTPS with a credential helper, whose answer is stored nowhere', async () => {
  const { file, tls } = certificate()
  const store = join(scratchFolder(), 'credentials')
  const server = await gitServer({ token: TOKEN, tls })
  writeFileSync(store, `${new URL(server.url).origin.replace('//', `//ana:${TOKEN}@`)}\n`)
  const config = gitConfig(`[credential]\nhelper = store --file ${store}\n[http]\nsslCAInfo = ${file}\n`)
  const { ana } = await handOff(server, {}, config)
  expect(allOn(ana)).not.toContain(TOKEN)
})

test('HTTPS with a token and no git installed', async () => {
  const { file, tls } = certificate()
  const env = { PATH: scratchFolder(), COLLAB_GIT_TOKEN: TOKEN, NODE_EXTRA_CA_CERTS: file }
  const { ana } = await handOff(await gitServer({ token: TOKEN, tls }), env)
  expect(allOn(ana)).not.toContain(TOKEN)
})

test('two people who connect to an empty remote at once end with one workspace', async () => {
  const { url, repository } = await gitServer()
  const people = await Promise.all(['ana', 'bo', 'cy'].map((name) => gitPerson(name, url)))
  for (const person of people) await person.text(['refresh'])
  const files = expectSettled(
    repository,
    people.map(({ clone }) => clone),
  )
  expect(JSON.parse(files['_index.json']).workspaces).toHaveLength(1)
})

test('a person’s own edits and commits go with the next save', async () => {
  const server = await gitServer()
  const { ana, bo } = await handOff(server)
  const meta = 'shop/session-001_pricing/_meta.json'
  writeFileSync(join(ana.clone, 'notes.md'), 'committed')
  git(ana.clone, ['add', '.'])
  git(ana.clone, ['commit', '-m', 'My notes'])
  writeFileSync(
    join(ana.clone, meta),
    filesBelow(ana.clone)[meta].replace('Pick a price', 'Pick a fair price'),
  )
  await bo.save('meanwhile')

  expect(await ana.brief()).toMatch(/fair price.*meanwhile/s)
  await ana.save('fourth')
  expect(await bo.brief()).toContain('Pick a fair price')
  expect(expectSettled(server.repository, [ana.clone, bo.clone])['notes.md']).toBe('committed')
  expect(git(server.repository, ['log'])).toContain('My notes')
})

test('offline, a save is queued, a read says so, and the next command sends it', async () => {
  const server = await gitServer()
  const { ana, bo } = await handOff(server)
  server.behaviour = 'down'
  expect(await ana.text(SAVE, { input: 'on the train' })).toContain('queued')
  expect(await ana.run(['join', 'shop', 'pricing'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('on the train'),
    stderr: expect.stringContaining('out of reach'),
  })
  server.behaviour = 'up'
  await ana.text(['list'])
  expect(await bo.brief()).toContain('on the train')
})

test('a secret that is redacted while offline reaches no commit, and stays in no file', async () => {
  const server = await gitServer()
  const { ana, bo } = await handOff(server)
  server.behaviour = 'down'
  const { block } = await ana.save('The door opens to falcon-nest, and we charge per till.')
  const { stdout, stderr } = await ana.run(['retract', block, '--redact'], { input: 'falcon-nest\n' })
  expect(stdout).toMatch(/saved again as .*queued.*git history.*rotate/s)
  server.behaviour = 'up'
  await ana.text(['refresh'])
  expect(await bo.brief()).toContain('opens to [redacted by participant], and we charge per till')
  const inHerHistory = git(ana.clone, ['log', '--all', '--reflog', '--patch'])
  const inHerFiles = JSON.stringify(filesBelow(ana.home))
  expect(stdout + stderr + everythingIn(server.repository) + inHerHistory + inHerFiles).not.toContain(
    'falcon',
  )
})

test('a remote that hangs is given up on, and a command killed meanwhile holds up nobody', async () => {
  const server = await gitServer()
  const { ana, bo } = await handOff(server)
  server.behaviour = 'hanging'
  expect(await ana.save('patient')).toMatchObject({ sync: 'queued' })
  await vi.waitFor(() => expect(server.waiting).toBe(0), 10_000)
  server.behaviour = 'up'
  expect((await ana.run(['list'])).stderr, 'it is not tried again so soon').toContain('out of reach')
  server.behaviour = 'hanging'

  const { child, done } = ana.start(SAVE, { input: 'killed' })
  await vi.waitFor(() => expect(server.waiting).toBe(1), 60_000)
  child.kill('SIGKILL')
  await done
  server.behaviour = 'up'
  expect(await ana.save('next')).toMatchObject({ sync: 'sent' })
  for (const said of ['patient', 'killed', 'next']) expect(await bo.brief()).toContain(said)
})

test('a refusal is quoted, the work is kept, and no credential is printed', async () => {
  const server = await gitServer({ token: TOKEN })
  const { ana, bo } = await handOff(server, { COLLAB_GIT_TOKEN: TOKEN })
  const wrong = await ana.run(SAVE, { input: 'kept', env: { COLLAB_GIT_TOKEN: 'wr0ng-token' } })
  expect(wrong).toMatchObject({ status: 1, stderr: expect.stringMatching(/Authentication failed.*is safe/s) })
  expect(wrong.stdout + wrong.stderr + allOn(ana)).not.toContain('wr0ng')

  const hook = join(server.repository, 'hooks', 'pre-receive')
  mkdirSync(join(hook, '..'), { recursive: true })
  writeFileSync(hook, '#!/bin/sh\necho "This branch is protected" >&2\nexit 1\n', { mode: 0o755 })
  expect(await ana.run(['list'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('branch is protected'),
  })
  writeFileSync(hook, '#!/bin/sh\n')
  await ana.text(['list'])
  expect(await bo.brief()).toContain('kept')

  const cy = newMachine()
  await cy.text(['whoami', 'cy'])
  const { status, stdout, stderr } = await cy.run([
    'init',
    'shop',
    '--git',
    server.url.replace('//', `//cy:${TOKEN}@`),
  ])
  expect(status).not.toBe(0)
  expect(stdout + stderr + JSON.stringify(filesBelow(cy.home))).not.toContain(TOKEN)
})

test('a third party’s transport carries a hand-off', async () => {
  const module = fileURLToPath(new URL('../../examples/flat-folder-transport/index.js', import.meta.url))
  const folder = scratchFolder()
  const flags = ['--transport', module, '--option', `folder=${folder}`]
  const ana = await newPerson('ana', ...flags)
  await ana.text(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  await ana.text(SAVE, { input: 'flat out' })
  expect(await (await newPerson('bo', ...flags)).text(['join', 'shop', 'pricing'])).toContain('flat out')
  expect(Object.values(filesBelow(folder)).join()).toContain('flat out')
})
