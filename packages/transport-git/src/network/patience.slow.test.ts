import { randomBytes } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { gitServer } from '../../../../test/support/git-server.js'
import { newClone, takeGitOffPath } from '../clones.fixture.js'

describe.each(['with', 'without'])('%s git', (hasGit) => {
  test('a remote that hangs counts as offline, and no connection to it is left open', async () => {
    const server = await gitServer()
    if (hasGit === 'without') takeGitOffPath()
    const [ana, bo] = [await newClone(server.url), await newClone(server.url)]
    await ana.write({ 'a.md': 'a' })
    server.behaviour = 'hanging'
    const results = Promise.all([ana.push('Save'), bo.pull()])
    await expect.poll(() => server.waiting, { timeout: 7_000 }).toBe(2)
    expect(await results).toEqual(['offline', { reached: false, changed: [] }])
    await expect.poll(() => server.waiting, { timeout: 7_000 }).toBe(0)
  })

  test('a clone that takes longer than that, but keeps moving, is waited for', async () => {
    const server = await gitServer()
    if (hasGit === 'without') takeGitOffPath()
    const text = randomBytes(2_000_000).toString('base64')
    await (await newClone(server.url)).send({ 'large.txt': text })
    server.behaviour = 'slow'
    const bo = await newClone(server.url)
    expect(Buffer.from(text).equals(await bo.read('large.txt'))).toBe(true)
  })
})
