import { once } from 'node:events'
import { expect, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { scratchFolder } from '../../../../test/support/scratch.js'
import { hubChannel } from '../hub-client/hub-channel.js'
import { startHub } from './start-hub.js'

export const eventually = (probe) => expect.poll(probe, { timeout: 30_000, interval: 10 })

/** A hub on a free loopback port, which can be stopped and started again there. */
export async function testHub(options = {}) {
  const folder = scratchFolder()
  let hub = await startHub({ folder, port: 0, ...options })
  const { url, port } = hub
  const stop = async () => {
    await hub?.close()
    hub = undefined
  }
  const start = async (changes = {}) => {
    hub = await startHub({ folder, port, ...options, ...changes })
    return hub
  }
  onTestFinished(stop)
  const connect = (name, extra = {}) => {
    const channel = hubChannel({ url, name, ...extra })
    onTestFinished(() => channel.close())
    return channel
  }
  return {
    url,
    port,
    folder,
    stop,
    start,
    connect,
    setOffline: (isOffline) => (isOffline ? stop() : start()),
  }
}

/** A client that knows only the public frames. */
export async function plainClient(url, name, options = {}) {
  const socket = new WebSocket(url, options)
  const frames = []
  socket.on('message', (data) => frames.push(JSON.parse(data)))
  await once(socket, 'open')
  onTestFinished(() => socket.terminate())
  const send = (frame) => socket.send(JSON.stringify(frame))
  const ofType = (type) => frames.filter((frame) => frame.type === type)
  if (name) {
    send({ type: 'join', name })
    await eventually(() => frames.length).toBeGreaterThan(0)
  }
  return { socket, frames, send, ofType }
}
