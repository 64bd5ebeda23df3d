// Lets `npm start`, `npm test` and an install from git work on a fresh clone: installs if nothing is installed, then
// builds. All goes to stderr, so that `npm pack --json` and the like keep a clean stdout.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'

// Under `npm install -g <git URL>`, every npm that this one starts would be global too.
const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' }
const npm = (...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { env, stdio: ['ignore', 2, 2] })

// With its scripts, `npm ci` would run this one again.
if (!existsSync('node_modules/.package-lock.json')) npm('ci', '--include=dev', '--ignore-scripts')
npm('run', '--silent', 'build')
