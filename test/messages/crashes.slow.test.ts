import { setTimeout } from 'node:timers/promises'
import { liveChannel } from '@collab-blocks/channel'
import { expect, onTestFinished, test } from 'vitest'
import { listen, speaker, textsOn } from '../../packages/core/src/testing/channel/probes.js'
import { hubProcess, natsServer } from '../support/servers.js'

const PEERS = 20
const EACH = 500

/** Everyone talks and listens at once, while the server is ended with each signal in turn and started again. */
async function talkThroughCrashes(server, signals) {
  const names = Array.from({ length: PEERS }, (_, index) => `peer-${index}`)
  const textsOf = (name) => Array.from({ length: EACH }, (_, index) => `${name} ${index}`)
  const connect = (name) => {
    const channel = liveChannel({ url: server.url, name })
    onTestFinished(() => channel.close())
    return channel
  }
  let acknowledged = 0
  const failuresByCrash = signals.map(() => 0)
  let crashes = 0

  async function peer(name) {
    const [channel, say] = [connect(name), speaker(name, Date.now)]
    const listener = listen(channel)
    const heard = listener.next(PEERS * EACH)
    for (const message of textsOf(name).map(say)) {
      for (let isSent = false; !isSent; ) {
        isSent = await channel.send([message]).then(
          () => true,
          (error) => {
            if (error.code !== 'unreachable') throw error
            failuresByCrash[crashes - 1]++
            return setTimeout(50, false)
          },
        )
      }
      acknowledged++
    }
    const texts = await heard
    await listener.stop()
    return texts
  }

  async function crashInTurn() {
    for (const signal of signals) {
      while (acknowledged < ((crashes + 1) * PEERS * EACH) / (signals.length + 1)) await setTimeout(5)
      crashes++
      await server.stop(signal)
      await server.start()
    }
  }

  const [, ...orders] = await Promise.all([crashInTurn(), ...names.map(peer)])
  const stored = await textsOn(connect('newcomer'))
  expect(Math.min(...failuresByCrash), 'every crash came in mid-talk').toBeGreaterThan(0)
  expect(stored).toHaveLength(PEERS * EACH)
  for (const name of names)
    expect(stored.filter((text) => text.startsWith(`${name} `))).toEqual(textsOf(name))
  for (const order of orders) expect(order).toEqual(stored)
}

test('20 peers and 10,000 messages, with the hub killed three times: none lost or repeated, one order', async () => {
  await talkThroughCrashes(await hubProcess(), ['SIGKILL', 'SIGKILL', 'SIGKILL'])
})

test('the same across restarts of nats-server', async () => {
  await talkThroughCrashes(await natsServer(), ['SIGTERM', 'SIGTERM'])
})
