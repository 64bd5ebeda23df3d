import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGES, REPO, runSample, SAMPLES } from './samples.js'

test.each(SAMPLES)('$name runs', async ({ code }) => {
  expect((await runSample(code, join(REPO, 'node_modules'))).stderr).toBe('')
})

test('the README of each library has a sample that imports it', () => {
  const hasSample = (library) =>
    SAMPLES.some(
      ({ name, code }) => name.includes(`/${library}/`) && code.includes(`@collab-blocks/${library}`),
    )
  expect(PACKAGES.filter((name) => !hasSample(name))).toEqual(['cli'])
})
