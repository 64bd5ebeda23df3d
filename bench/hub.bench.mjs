// The hub against a bare `ws` broadcast, each in a process of its own, and the hub's memory as its history grows.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { hubChannel, startHub } from '@collab-blocks/channel'
import { WebSocket, WebSocketServer } from 'ws'
import { report, reportRatio, scratchFolder } from './support/measure.mjs'

const PEERS = 200
const ROUNDS = 300
const HISTORY = 10_000
const TEXT = 'STATUS: moving the card fees out of the till service, and touching src/fees until noon'

const SERVERS = {
  hub: async (folder) => (await startHub({ folder, port: 0, rate: 1e6 })).url,
  async bare() {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
    server.on('connection', (socket) =>
      socket.on('message', (data) => {
        for (const peer of server.clients) peer.send(data, { binary: false })
      }),
    )
    await once(server, 'listening')
    return `ws://127.0.0.1:${server.address().port}`
  },
}

async function serve(kind, folder) {
  process.on('disconnect', () => process.exit())
  process.on('message', async () => {
    // Buffers are freed a moment after the collection that finds them.
    globalThis.gc()
    await setTimeout(100)
    globalThis.gc()
    process.send(process.memoryUsage())
  })
  process.send(await SERVERS[kind](folder))
}

async function start(kind) {
  const child = fork(fileURLToPath(import.meta.url), [kind, scratchFolder()], { execArgv: ['--expose-gc'] })
  const [url] = await once(child, 'message')
  const memory = async () => child.send('memory') && (await once(child, 'message'))[0]
  return { url, memory, stop: () => child.disconnect() }
}

/** Each round, one peer speaks, and the time until each peer has heard it is noted. */
async function audience(url, mustJoin) {
  const delays = []
  const sockets = []
  let onHeard = () => {}
  for (let index = 0; index < PEERS; index++) {
    const socket = new WebSocket(url)
    await once(socket, 'open')
    if (mustJoin) socket.send(JSON.stringify({ type: 'join', name: `peer-${index}` }))
    socket.on('message', (data) => JSON.parse(data).type === 'message' && onHeard())
    sockets.push(socket)
  }
  const round = (index) =>
    new Promise((resolve) => {
      const sentAt = performance.now()
      onHeard = () => delays.push(performance.now() - sentAt) % PEERS === 0 && resolve()
      sockets[index % PEERS].send(JSON.stringify({ type: 'message', text: TEXT }))
    })
  const p99 = () => {
    const afterWarmUp = delays.slice(50 * PEERS).sort((a, b) => a - b)
    return afterWarmUp[Math.floor(afterWarmUp.length * 0.99)]
  }
  return { round, p99 }
}

async function measureDelivery() {
  const [hub, bare] = [await start('hub'), await start('bare')]
  const [ours, baseline] = [await audience(hub.url, true), await audience(bare.url, false)]
  await setTimeout(500)
  for (let index = 0; index < ROUNDS; index++) for (const peers of [ours, baseline]) await peers.round(index)
  reportRatio(`p99 delivery to ${PEERS} peers, against bare ws`, ours.p99(), baseline.p99(), 3)
  for (const server of [hub, bare]) server.stop()
}

async function measureMemory() {
  const hub = await start('hub')
  const channel = hubChannel({ url: hub.url, name: 'ana' })
  let sent = 0
  const memoryAt = async (total) => {
    const ts = new Date().toISOString()
    const message = () => ({ v: 1, id: `m${sent++}`, from: 'ana', ts, kind: 'status', text: TEXT })
    while (sent < total) await channel.send(Array.from({ length: 1000 }, message))
    const { heapUsed, external, rss } = await hub.memory()
    return { held: (heapUsed + external) / 1e6, rss: rss / 1e6 }
  }
  const [small, large] = [await memoryAt(HISTORY), await memoryAt(HISTORY * 10)]
  const megabytes = ({ held, rss }) => `${held.toFixed(1)} MB (resident ${rss.toFixed(0)})`
  report(`the hub's memory at ${HISTORY * 10} messages, against ${HISTORY}`, large.held / small.held, {
    unit: '×',
    atMost: 1.2,
    detail: `${megabytes(large)} against ${megabytes(small)}`,
  })
  await channel.close()
  hub.stop()
}

const [kind, folder] = process.argv.slice(2)
if (kind) await serve(kind, folder)
else for (const measure of [measureDelivery, measureMemory]) await measure()
