import { natsChannel } from '@collab-blocks/channel'
import { channelConformance } from '@collab-blocks/core/testing'
import { expect, onTestFinished, test } from 'vitest'
import { speaker, textsOn } from '../../packages/core/src/testing/channel/probes.js'
import { newMachine } from '../support/person.js'
import { natsServer } from '../support/servers.js'

async function setUp() {
  const { url, start, stop } = await natsServer()
  return {
    connect: (name) => natsChannel({ url, name }),
    setOffline: (isOffline) => (isOffline ? stop() : start()),
  }
}

for (const { name, run } of channelConformance(setUp, Date.now)) test(name, run)

function connect(url) {
  const channel = natsChannel({ url, name: 'ana' })
  onTestFinished(() => channel.close())
  return channel
}

test('two channels on one server stay apart', async () => {
  const { url } = await natsServer()
  await connect(`${url}/shop`).send([speaker('ana', Date.now)('hello')])
  expect([await textsOn(connect(`${url}/shop`)), await textsOn(connect(url))]).toEqual([['hello'], []])
})

test('a wrong password is a refusal that does not quote it, and the right one works', async () => {
  const { url } = await natsServer('--user', 'team', '--pass', 'p@ss')
  const error = await connect(url.replace('//', '//team:hunter2@'))
    .read()
    .catch((error) => error)
  expect(error.code).toBe('refused')
  expect(error.message).not.toContain('hunter2')
  expect(await textsOn(connect(url.replace('//', '//team:p%40ss@')))).toEqual([])
})

test('the bundled command sends, queues and reads over NATS', async () => {
  const { url, start, stop } = await natsServer()
  const [ana, bo] = ['ana', 'bo'].map((name) => {
    const { json } = newMachine()
    return (...args) => json(args, { env: { COLLAB_URL: url, COLLAB_NAME: name } })
  })
  expect((await ana('send', 'one')).sync).toBe('sent')
  await stop()
  expect((await ana('send', 'two')).sync).toBe('queued')
  await start()
  await ana('claim', 'src')
  expect((await bo('read')).messages).toMatchObject([{ text: 'one' }, { text: 'two' }])
  expect((await bo('peers')).peers).toMatchObject([
    { name: 'bo' },
    { name: 'ana', claims: [{ glob: 'src' }] },
  ])
})
