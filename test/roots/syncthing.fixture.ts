import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { driveTransport } from '@collab-blocks/transport-drive'
import { expect, vi } from 'vitest'
import { scratchFolder } from '../support/scratch.js'
import { freePort, serverProcess } from '../support/servers.js'
import { filesIn } from './skill.fixture.js'

const KEY = 'test-key'

async function newDevice() {
  const home = scratchFolder()
  const flags = ['--home', home, '--no-default-folder', '--skip-port-probing']
  execFileSync('syncthing', ['generate', ...flags], { stdio: 'pipe' })
  const id = execFileSync('syncthing', ['serve', '--home', home, '--device-id'], { encoding: 'utf8' }).trim()
  return { home, id, root: scratchFolder(), port: await freePort(), apiPort: await freePort() }
}

/** It knows only the other device, on loopback, and scans only when it is told to. */
const configOf = (device, devices) => `<configuration version="36">
  <folder id="team" path="${device.root}" rescanIntervalS="0" fsWatcherEnabled="false">
    ${devices.map(({ id }) => `<device id="${id}"/>`).join('')}
    <maxConflicts>-1</maxConflicts>
    <minDiskFree unit="%">0</minDiskFree>
  </folder>
  ${devices.map(({ id, port }) => `<device id="${id}"><address>tcp://127.0.0.1:${port}</address></device>`).join('')}
  <gui enabled="true"><address>127.0.0.1:${device.apiPort}</address><apikey>${KEY}</apikey></gui>
  <options>
    <listenAddress>tcp://127.0.0.1:${device.port}</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <urAccepted>-1</urAccepted>
    <crashReportingEnabled>false</crashReportingEnabled>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <reconnectionIntervalS>5</reconnectionIntervalS>
  </options>
</configuration>`

async function call({ apiPort }, method, path) {
  const url = `http://127.0.0.1:${apiPort}/rest/db/${path}?folder=team`
  const response = await fetch(url, { method, headers: { 'X-API-Key': KEY } })
  expect(response.status).toBe(200)
  return response.text()
}

/** Two real Syncthing instances, in the shape of `simulatedCloud`. Two people work in each one's folder. */
export async function syncthingCloud(random) {
  const devices = [await newDevice(), await newDevice()]
  for (const device of devices) {
    writeFileSync(join(device.home, 'config.xml'), configOf(device, devices))
    const args = ['serve', '--home', device.home, '--no-browser', '--no-upgrade']
    // With STMONITORED it is one process, and not a monitor with a child that would outlive it.
    const env = { ...process.env, STMONITORED: 'yes' }
    await serverProcess('syncthing', args, /Access the GUI/, { env }).start()
  }
  const folders = devices.map(({ root }) => driveTransport({ root }))
  const conflictCopies = new Set()

  async function expectInSync() {
    for (const device of devices) await call(device, 'POST', 'scan')
    for (const device of devices)
      expect(JSON.parse(await call(device, 'GET', 'status'))).toMatchObject({
        state: 'idle',
        needTotalItems: 0,
      })
    const [ours, theirs] = await Promise.all(folders.map((folder) => filesIn(folder)))
    expect(ours).toEqual(theirs)
    for (const path of Object.keys(ours)) if (path.includes('.sync-conflict-')) conflictCopies.add(path)
  }
  const drain = () => vi.waitFor(expectInSync, { timeout: 120_000, interval: 300 })

  return {
    transports: [...folders, ...folders],
    conflictCopies,
    drain,
    drift: () => random.chance(0.2) && drain(),
    still: (look) => look(),
  }
}
