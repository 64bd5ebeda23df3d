import { renameSync } from 'node:fs'
import { transportConformance } from '@collab-blocks/core/testing'
import { describe, test } from 'vitest'
import { bareRepository } from '../../../test/support/git-remote.js'
import { newClone } from './clones.fixture.js'
import { siteOverHttp } from './conformance.fixture.js'

describe('with git, on a local path', () => {
  const setUp = () => {
    const remote = bareRepository()
    const away = `${remote}.away`
    return {
      connect: () => newClone(remote),
      setOffline: (isOffline) => (isOffline ? renameSync(remote, away) : renameSync(away, remote)),
    }
  }
  for (const { name, run } of transportConformance(setUp)) test(name, run)
})

describe('with git, over HTTP with a token', () => {
  for (const { name, run } of transportConformance(() => siteOverHttp({ hasGit: true }))) test(name, run)
})
