import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../test/support/scratch.js'
import { checkLayers } from './check-layers.mjs'

/** A repository of one package with one file. It declares every sibling, so that only the rows can object. */
function repositoryWith(name, source, file = 'index.ts') {
  const repository = scratchFolder()
  const folder = join(repository, 'packages', name)
  const siblings = ['core', 'channel', 'client', 'viewer', 'cli'].map((one) => [`@collab-blocks/${one}`, '0'])
  const manifest = {
    dependencies: { zod: '4', ...Object.fromEntries(siblings) },
    devDependencies: { ws: '8' },
  }
  mkdirSync(join(folder, 'src'), { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest))
  writeFileSync(join(folder, 'src', file), source)
  return repository
}

describe('the layer check', () => {
  it.each([
    ['core', 'import { readFile } from "node:fs"', 'node:fs'],
    ['retrieval', 'await import("path")', 'path'],
    ['core', 'import { createHash, randomUUID } from "node:crypto"', 'more than hashing'],
    ['core', 'import * as crypto from "node:crypto"', 'more than hashing'],
    ['core', 'export const load = (name: string) => import(name)', 'computed name'],
    ['core', 'Date.now()', 'clock'],
    ['core', 'new Date()', 'clock'],
    ['core', 'Date()', 'clock'],
    ['core', 'const { now } = Date', 'clock'],
    ['core', 'performance.now()', 'performance'],
    ['core', 'Math.random()', 'randomness'],
    ['core', 'Math["random"]()', 'randomness'],
    ['core', 'crypto.randomUUID()', 'crypto'],
    ['retrieval', 'setTimeout(() => {})', 'setTimeout'],
    ['core', 'const home = (process as any).env.HOME', 'process'],
    ['core', 'declare const process: any; process.exit()', 'process'],
    ['core', 'globalThis.process', 'globalThis'],
    ['core', 'fetch("x")', 'fetch'],
    ['core', 'console.log(1)', 'console'],
    ['core', 'import type { Collab } from "@collab-blocks/client"', 'not on a row below'],
    ['client', 'export * from "@collab-blocks/cli/internal/x"', 'not on a row below'],
    ['client', 'type T = import("@collab-blocks/cli").T', 'not on a row below'],
    ['retrieval', 'export { hub } from "@collab-blocks/channel"', 'not on a row below'],
    ['hooks', 'await import(`@collab-blocks/viewer`)', 'not on a row below'],
    ['hooks', 'require("@collab-blocks/cli/package.json")', 'not on a row below'],
    ['cli', 'import "../../core/src/index.js"', 'outside its package'],
    ['cli', 'import "@collab-blocks/hooks"', 'does not declare'],
    ['cli', 'import "ws"', 'does not declare'],
  ])('fails in %s on: %s', (name, source, problem) => {
    expect(checkLayers(repositoryWith(name, source))).toEqual([expect.stringContaining(problem)])
  })

  it.each([
    ['core', 'import { createHash } from "node:crypto"; import * as z from "zod/mini"; Buffer.from("x")'],
    ['core', 'new Date(0) instanceof Date; Date.parse("x"); Math.max(1, 2)'],
    [
      'core',
      '// Date.now()\nconst text = "import fs from \'node:fs\'"; const job = { process: 1 }; job.process',
    ],
    [
      'core',
      'export function run(fetch: () => Date, at: [when: Date]): ReturnType<typeof fetch> { return fetch() }',
    ],
    ['client', 'import "node:fs"; import "@collab-blocks/core/internal/text"; await import(process.argv[2])'],
  ])('passes in %s: %s', (name, source) => {
    expect(checkLayers(repositoryWith(name, source))).toEqual([])
  })

  it.each(['a.test.ts', 'a.fixture.ts'])('leaves %s alone', (file) => {
    expect(checkLayers(repositoryWith('core', 'import "vitest"; Date.now()', file))).toEqual([])
  })

  it('fails on a package that has no row', () => {
    expect(checkLayers(repositoryWith('extras', ''))).toEqual([expect.stringContaining('has no row')])
  })

  it('exits with 1, and names the file and line', () => {
    const script = fileURLToPath(new URL('check-layers.mjs', import.meta.url))
    const run = spawnSync(process.execPath, [script, repositoryWith('core', '\nDate.now()')], {
      encoding: 'utf8',
    })
    expect(run).toMatchObject({ status: 1, stderr: 'packages/core/src/index.ts:2: reads the clock\n' })
  })
})
