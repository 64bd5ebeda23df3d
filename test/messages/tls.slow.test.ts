import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newMachine } from '../support/person.js'
import { scratchFolder } from '../support/scratch.js'
import { hubProcess } from '../support/servers.js'

test('the hub serves TLS, to clients that trust its certificate', async () => {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name))
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=hub -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' })
  const { url } = await hubProcess('--tls-cert', cert, '--tls-key', key)
  const [ana, env] = [newMachine(), { COLLAB_URL: url, COLLAB_NAME: 'ana' }]

  expect(url).toMatch(/^wss:/)
  expect(await ana.run(['read'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
  })
  expect((await ana.json(['send', 'hello'], { env: { ...env, NODE_EXTRA_CA_CERTS: cert } })).sync).toBe(
    'sent',
  )
})
