// Lets `npm start` and `npm test` work on a fresh clone: installs if nothing is installed, then builds.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'

const npm = (...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'inherit' })

if (!existsSync('node_modules/.package-lock.json')) npm('ci', '--include=dev')
npm('run', '--silent', 'build')
