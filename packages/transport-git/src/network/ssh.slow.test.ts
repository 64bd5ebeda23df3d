import { expect, test } from 'vitest'
import { sshServer } from '../../../../test/support/git-sshd.js'
import { newClone, setEnvironment } from '../clones.fixture.js'

async function setUp() {
  const server = await sshServer()
  setEnvironment('GIT_SSH_COMMAND', server.sshCommand('member'))
  const ana = await newClone(server.url)
  await ana.write({ 'a.md': 'a' })
  return { server, ana }
}

test('a key that is not let in, a locked key and an unknown host are refusals, with no prompt', async () => {
  const { server, ana } = await setUp()
  for (const [command, words] of [
    [server.sshCommand('stranger'), 'Permission denied (publickey)'],
    [server.sshCommand('locked'), 'Permission denied (publickey)'],
    [server.sshCommand('member', { knowsHost: false }), 'Host key verification failed'],
  ]) {
    setEnvironment('GIT_SSH_COMMAND', command)
    await expect(ana.push('Save')).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringContaining(words),
    })
  }
})

test('a server that drops the connection or hangs is offline, and ssh is ended with git', async () => {
  const { server, ana } = await setUp()
  for (const behaviour of ['down', 'hanging']) {
    server.behaviour = behaviour
    expect(await ana.push('Save')).toBe('offline')
  }
  await expect.poll(() => server.waiting, { timeout: 7_000 }).toBe(0)
  server.behaviour = 'up'
  expect(await ana.push('Save')).toBe('sent')
})
