import { natsChannel } from '@collab-blocks/channel'
import { channelConformance } from '@collab-blocks/core/testing'
import { expect, onTestFinished, test } from 'vitest'
import { speaker, textsOn } from '../../packages/core/src/testing/channel/probes.js'
import { natsServer } from './servers.js'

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
