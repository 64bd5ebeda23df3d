// `npm run bench [-- name…]` runs bench/<name>.bench.mjs, or all of them, each in a cleared environment.
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { machine } from './support/measure.mjs'

const folder = fileURLToPath(new URL('.', import.meta.url))
const all = readdirSync(folder).flatMap((file) => file.match(/^(.+)\.bench\.mjs$/)?.[1] ?? [])
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`)
for (const name of chosen) {
  console.log(`\n${name}`)
  const { env } = machine()
  const { status } = spawnSync(process.execPath, [join(folder, `${name}.bench.mjs`)], {
    env,
    stdio: 'inherit',
  })
  if (status !== 0) process.exitCode = 1
}
