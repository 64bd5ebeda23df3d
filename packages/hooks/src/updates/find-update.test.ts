import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../../../../test/support/scratch.js'
import { findUpdate } from './find-update.js'
import { sourceOf } from './install-source.js'

const NAME = '@collab-blocks/cli'

function installedFrom(resolved?: string) {
  const modules = join(scratchFolder(), 'node_modules')
  const packages = { [`node_modules/${NAME}`]: { version: '0.9.0', resolved } }
  mkdirSync(modules)
  if (resolved) writeFileSync(join(modules, '.package-lock.json'), JSON.stringify({ packages }))
  return sourceOf(join(modules, NAME, 'dist/bundle'))
}

test('with a tarball, or with no record, the source is unknown', () => {
  expect(installedFrom('file:../cli-0.9.0.tgz')).toBeUndefined()
  expect(installedFrom('https://example.test/downloads/cli.tgz')).toBeUndefined()
  expect(installedFrom()).toBeUndefined()
})

test('a login in the address is not kept', () => {
  const source = installedFrom('git+https://ana:t0ken@example.test/collab.git#abc123')
  expect(source).toEqual({ kind: 'git', url: 'https://example.test/collab.git', commit: 'abc123' })
})

test('the registry that the package came from is asked for a newer version', async () => {
  const latest = { name: NAME, version: '0.10.0' }
  const packument = { name: NAME, 'dist-tags': { latest: '0.10.0' }, versions: { '0.10.0': latest } }
  const registry = createServer((_, response) => response.end(JSON.stringify(packument)))
  await once(registry.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void registry.close())
  const url = `http://127.0.0.1:${(registry.address() as AddressInfo).port}/npm`

  const source = installedFrom(`${url}/${NAME}/-/cli-0.9.0.tgz`)

  expect(source).toMatchObject({ url })
  expect(await findUpdate(source)).toBe(`${NAME} 0.10.0 is out, and you have 0.9.0.`)
})

test("a checkout hears of its remote's new commits, and not of its own", async () => {
  const [origin, clone] = [scratchFolder(), scratchFolder()]
  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.test', ...args], { cwd, stdio: 'pipe' })
  const commit = (cwd: string, note: string) => git(cwd, 'commit', '--allow-empty', '-m', note)
  git(origin, 'init')
  commit(origin, 'first')
  git(clone, 'clone', origin, '.')
  commit(clone, 'mine')
  mkdirSync(join(clone, 'packages/hooks'), { recursive: true })
  const source = sourceOf(join(clone, 'packages/cli/dist/bundle'))

  expect(await findUpdate(source)).toBeUndefined()
  commit(origin, 'theirs')
  expect(await findUpdate(source)).toContain('new commits')
})
