import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { toLf } from '@collab-blocks/core/internal/text'
import { scratchFolder } from '../support/scratch.js'

export const REPO = fileURLToPath(new URL('../..', import.meta.url))
export const PACKAGES = readdirSync(join(REPO, 'packages')).filter((name) =>
  existsSync(join(REPO, 'packages', name, 'package.json')),
)

/** Every `js` block of the root's and the packages' READMEs. */
export const SAMPLES = ['README.md', ...PACKAGES.map((name) => `packages/${name}/README.md`)].flatMap(
  (readme) =>
    [...toLf(readFileSync(join(REPO, readme), 'utf8')).matchAll(/^```(?:js|javascript)\n(.*?)^```$/gms)].map(
      ([, code], index) => ({ name: `${readme}, sample ${index + 1}`, code }),
    ),
)

/** Runs it as a reader would: in an empty project with these packages, and a new home. Rejects unless it exits 0. */
export function runSample(code: string, nodeModules: string): Promise<{ stdout: string; stderr: string }> {
  const home = scratchFolder()
  const project = join(home, 'project')
  mkdirSync(project)
  symlinkSync(nodeModules, join(project, 'node_modules'), 'junction')
  writeFileSync(join(project, 'sample.mjs'), code)
  const env = { ...process.env, HOME: home, USERPROFILE: home }
  return promisify(execFile)(process.execPath, ['sample.mjs'], { cwd: project, env, timeout: 50_000 })
}
