import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { basename, dirname } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { bareRepository } from './git-remote.js'

interface ServerOptions {
  repository?: string
  /** The password that every request must carry. */
  token?: string
  tls?: { key: Buffer; cert: Buffer }
}

/** `mute` takes a push and drops the connection before it answers. `slow` sends a large answer over 12 s. */
type Behaviour = 'up' | 'down' | 'overloaded' | 'hanging' | 'mute' | 'slow'

/** `git http-backend` on loopback, until the running test ends. Set `behaviour` to make it misbehave. */
export async function gitServer({ repository = bareRepository(), token, tls }: ServerOptions = {}) {
  const site = { url: '', repository, behaviour: 'up' as Behaviour, waiting: 0 }
  // A test may take git off the PATH of its own process.
  const env = { ...process.env }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    if (site.behaviour === 'down') return request.socket.destroy()
    if (site.behaviour === 'overloaded') return response.writeHead(503).end()
    if (site.behaviour === 'hanging') {
      site.waiting++
      return request.socket.on('close', () => site.waiting--)
    }
    const password = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64')
      .toString()
      .split(':')[1]
    if (token && password !== token) {
      const headers = { 'WWW-Authenticate': 'Basic realm="git"', 'Content-Type': 'text/plain' }
      return response.writeHead(401, headers).end(`Bad credentials: ${password}`)
    }
    const { status, headers, body } = await askBackend(request, repository, env)
    if (site.behaviour === 'mute' && request.method === 'POST') return request.socket.destroy()
    response.writeHead(status, headers)
    const step =
      site.behaviour === 'slow' && body.length > 100_000 ? Math.ceil(body.length / 24) : body.length
    for (let start = 0; start < body.length; start += step) {
      if (start > 0) await sleep(500)
      response.write(body.subarray(start, start + step))
    }
    response.end()
  }

  const listener = (request, response) => serve(request, response).catch(() => response.destroy())
  const server = tls ? createTlsServer(tls, listener) : createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  site.url = `http${tls ? 's' : ''}://127.0.0.1:${(server.address() as AddressInfo).port}/${basename(repository)}`
  return site
}

async function askBackend(request: IncomingMessage, repository: string, env: NodeJS.ProcessEnv) {
  const input = await buffer(request)
  const [path, query = ''] = (request.url ?? '').split('?')
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...env,
      GIT_PROJECT_ROOT: dirname(repository),
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      GIT_PROTOCOL: request.headers['git-protocol'] as string,
    },
  })
  backend.stdin.on('error', () => {}).end(input)
  const answer = await buffer(backend.stdout)
  const end = answer.indexOf('\r\n\r\n')
  const lines = answer.toString('latin1', 0, end).split('\r\n')
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')))
  return { status: Number.parseInt(Status, 10), headers, body: answer.subarray(end + 4) }
}
