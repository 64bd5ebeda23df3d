import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, it } from 'vitest'

it('plays the hand-off that `npm start` shows', () => {
  const printed = execFileSync(process.execPath, [fileURLToPath(new URL('play.mjs', import.meta.url))], {
    encoding: 'utf8',
  })
  expect(printed).toMatch(
    /Blocked on you.*Card fees.*That would clear \[redacted by participant\].*bo: 1\.4%.*is in 0 of them/s,
  )
})
