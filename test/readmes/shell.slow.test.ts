// The READMEs' `collab` lines, typed into a shell as they stand.
import { execFile } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { bareRepository } from '../support/git-remote.js'
import { COLLAB, newMachine } from '../support/person.js'
import { scratchFolder } from '../support/scratch.js'
import { REPO } from './samples.js'

const collabBlocksOf = (readme) =>
  [...readFileSync(join(REPO, readme), 'utf8').matchAll(/^```sh\n(.*?)^```$/gms)]
    .map(([, code]) => code)
    .filter((code) => /^collab /m.test(code))

function newShell() {
  const { env, project } = newMachine()
  const bin = scratchFolder()
  writeFileSync(join(bin, 'collab'), '#!/bin/sh\nexec "$NODE" "$BIN" "$@"\n', { mode: 0o755 })
  const withCollab = { ...env, PATH: bin + delimiter + env.PATH, NODE: process.execPath, BIN: COLLAB }
  const type = (script) => promisify(execFile)('sh', ['-ec', script], { cwd: project, env: withCollab })
  return { project, type }
}

describe.skipIf(process.platform === 'win32')('in a POSIX shell', () => {
  test('the README takes a team of three over git from init to reflect', async () => {
    const [setUp, story] = collabBlocksOf('README.md')
    const remote = bareRepository()
    const seen = {}
    for (const [part, name] of story.matchAll(/^# (\w+)[^#]*/gm)) {
      const { project, type } = newShell()
      await type(setUp.replace('ana', name).replace(/git@\S+/, `'${remote}'`))
      seen[name] = { project, ...(await type(part)) }
    }

    expect(seen.Bo.stdout).toMatch(/Blocked on you.*Irish card fees.*Charge per till/is)
    expect(seen.Cy.stdout).toMatch(/moving card fees.*src\/fees\/\*\*.*1\.4% a sale.*_patterns\.md/s)
    expect(existsSync(join(seen.Cy.project, 'site', 'index.html'))).toBe(true)
  })

  test('the CLI’s README ends in a brief', async () => {
    const [sample] = collabBlocksOf('packages/cli/README.md')
    expect((await newShell().type(sample)).stdout).toMatch(/Goal.*Pick a price.*Seats triple in December/s)
  })
})
