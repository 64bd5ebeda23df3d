import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { bareRepository } from './git-remote.js'
import { scratchFolder } from './scratch.js'

/** OpenSSH's sshd on loopback, in front of a bare repository, until the running test ends. */
export async function sshServer() {
  const folder = scratchFolder()
  const file = (name: string) => join(folder, name)
  const keys = { host: '', member: '', stranger: '', locked: 'a passphrase' }
  for (const [name, passphrase] of Object.entries(keys)) {
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', file(name)])
  }
  const publicKey = (name: string) => readFileSync(file(`${name}.pub`), 'utf8')
  writeFileSync(file('authorized_keys'), publicKey('member') + publicKey('locked'))
  writeFileSync(file('known_hosts'), `test-host ${publicKey('host')}`)
  const settings = [
    `HostKey ${file('host')}`,
    `AuthorizedKeysFile ${file('authorized_keys')}`,
    `SetEnv HOME=${folder}`,
    'StrictModes no',
    'PermitUserRC no',
    'PasswordAuthentication no',
    'KbdInteractiveAuthentication no',
  ]
  writeFileSync(file('sshd_config'), `${settings.join('\n')}\n`)
  // Run as root, sshd insists on this folder, which only its service makes.
  if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true })

  const repository = bareRepository()
  const site = { url: '', repository, behaviour: 'up' as 'up' | 'down' | 'hanging', waiting: 0, sshCommand }
  // One sshd a connection, as under inetd, so that the port is ours and no daemon can be left behind.
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    socket.on('error', () => {})
    if (site.behaviour === 'hanging') {
      site.waiting++
      socket.resume().on('close', () => site.waiting--)
      return
    }
    if (site.behaviour === 'up')
      spawn('/usr/sbin/sshd', ['-i', '-e', '-f', file('sshd_config')], { stdio: [socket, socket, 'ignore'] })
    socket.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  site.url = `ssh://${userInfo().username}@127.0.0.1:${(server.address() as AddressInfo).port}${repository}`

  /** For `GIT_SSH_COMMAND`. ssh ignores `HOME`, so every file of the real one is switched off by name. */
  function sshCommand(key: 'member' | 'stranger' | 'locked', { knowsHost = true } = {}) {
    const knownHosts = file(knowsHost ? 'known_hosts' : 'no_hosts')
    const options = [
      'IdentitiesOnly=yes',
      'IdentityAgent=none',
      'HostKeyAlias=test-host',
      `UserKnownHostsFile=${knownHosts}`,
    ]
    return `ssh -F none -i ${file(key)} ${options.map((option) => `-o ${option}`).join(' ')}`
  }
  return site
}
