// Runs one turbo task with telemetry off. A script, since `NAME=value command` does not work on Windows.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'

const turbo = createRequire(import.meta.url).resolve('turbo/bin/turbo')
const { status } = spawnSync(
  process.execPath,
  [turbo, 'run', ...process.argv.slice(2), '--output-logs=errors-only'],
  // The build reports on stderr, so that `npm pack --json` and the like keep a clean stdout.
  {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1' },
  },
)
process.exit(status ?? 1)
