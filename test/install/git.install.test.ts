import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.js'
import { expectHandOff } from './hand-off.js'
import { gitUrlOfCheckout, installGlobally, npmEnvironment, projectWith, run } from './npm.js'

// Each installs the build tools, and builds.
const timeout = 900_000

test('npm install --global --install-links <git URL>', { timeout }, async () => {
  await expectHandOff(join(await installGlobally('--install-links', gitUrlOfCheckout()), 'collab'))
})

test('npm install <git URL>, in a project', { timeout }, async () => {
  const project = await projectWith(scratchFolder(), gitUrlOfCheckout())
  await expectHandOff(join(project, 'node_modules/.bin/collab'))
  expect(await run('npx', ['--no', 'collab', 'version'], { cwd: project, env: npmEnvironment() })).toContain(
    '@collab-blocks/cli',
  )
})
