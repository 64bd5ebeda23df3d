import { describe, expect, test } from 'vitest'
import { memoryRemote, memoryTransport, transportConformance } from './index.js'

describe('memoryTransport', () => {
  const setUp = () => {
    const transport = memoryTransport()
    return { connect: () => transport }
  }
  for (const { name, run } of transportConformance(setUp, { hasRemote: false })) test(name, run)
})

describe('memoryRemote', () => {
  for (const { name, run } of transportConformance(memoryRemote)) test(name, run)

  test('one machine can be offline while another is not', async () => {
    const remote = memoryRemote()
    const [ana, bo] = [remote.connect(), remote.connect()]
    remote.setOffline(true, ana)
    for (const machine of [ana, bo]) await machine.create('a.md', Uint8Array.of(1))
    expect([await ana.push('Ana'), await bo.push('Bo')]).toEqual(['offline', 'sent'])
    expect(remote.history.map(({ note }) => note)).toEqual(['Bo'])
  })
})

test.each([
  [
    'overwrites on create',
    (sound) => ({ create: (path, bytes) => sound.replace(path, bytes).then(() => true) }),
  ],
  ['never removes', () => ({ remove: async () => {} })],
  ['only claims to push', () => ({ push: async () => 'sent' })],
  [
    'hides what a pull changed',
    (sound) => ({ pull: async () => ({ ...(await sound.pull()), changed: [] }) }),
  ],
  ['has a stamp that never changes', (sound) => ({ stamp: async (path) => (await sound.read(path)) && 'x' })],
])('the suite fails a transport that %s', async (_, fault) => {
  const cases = transportConformance(() => {
    const remote = memoryRemote()
    const connect = () => {
      const sound = remote.connect()
      return { ...sound, ...fault(sound) }
    }
    return { ...remote, connect }
  })
  await expect(Promise.all(cases.map(({ run }) => run()))).rejects.toThrow(/expected .*, found/)
})
