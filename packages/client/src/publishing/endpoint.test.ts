// These only work out an address and a token. Nothing here makes a request.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../../../../test/support/scratch.js'
import { endpointFor } from './endpoint.js'
import { repositoryToPublishIn } from './repository.js'

describe('the repository', () => {
  it.each([
    ['git@github.com:acme/notes.git', 'github.com'],
    ['https://ana:secret@GitHub.com/acme/notes/', 'github.com'],
    ['ssh://git@ssh.github.com:443/acme/notes.git', 'github.com'],
    ['ssh://git@git.example:2222/acme/notes', 'git.example'],
    ['https://git.example:8443/acme/notes.git', 'git.example:8443'],
  ])('is read from the remote %s', (remote, host) => {
    expect(repositoryToPublishIn({ remote })).toEqual({ host, owner: 'acme', name: 'notes' })
  })

  it.each([
    ['acme/wiki.js', undefined],
    ['git.example/acme/wiki.js', 'git.example'],
    ['https://github.com/acme/wiki.js', 'github.com'],
  ])('is the publish_repo %s rather than the remote', (publishRepo, host) => {
    const repository = repositoryToPublishIn({ publishRepo, remote: 'git@github.com:acme/notes' })
    expect(repository).toEqual({ host, owner: 'acme', name: 'wiki.js' })
  })

  it.each([
    undefined,
    '/srv/notes.git',
    'srv/notes',
    'C:/srv/notes',
    'file://nas/srv/notes',
    'https://a:secret@x/1/2/3',
  ])('is not guessed from the remote %s', (remote) => {
    expect(() => repositoryToPublishIn({ remote })).toThrow(/no git remote on GitHub\.$/)
  })
})

describe('the endpoint', () => {
  const on = (host, env) =>
    endpointFor({ host, owner: 'acme', name: 'notes' }, { PATH: scratchFolder(), ...env })
  const both = { GH_TOKEN: 'public', GH_ENTERPRISE_TOKEN: 'enterprise' }

  it.each([
    [undefined, { GH_TOKEN: 'a', GITHUB_TOKEN: 'b' }, 'https://api.github.com/graphql', 'a'],
    ['github.com', { GH_TOKEN: '', GITHUB_TOKEN: 'b\n' }, 'https://api.github.com/graphql', 'b'],
    ['github.com', { ...both, GH_HOST: 'git.example' }, 'https://api.github.com/graphql', 'public'],
    ['git.example', { ...both, GH_HOST: 'git.example' }, 'https://git.example/api/graphql', 'enterprise'],
    ['a.ghe.com', { GH_TOKEN: 'a', GH_HOST: 'a.ghe.com' }, 'https://api.a.ghe.com/graphql', 'a'],
    [
      'git.example',
      { GITHUB_TOKEN: 'b', GITHUB_GRAPHQL_URL: 'https://git.example/g' },
      'https://git.example/g',
      'b',
    ],
  ])('of %s with %j', async (host, env, url, token) => {
    expect(await on(host, env)).toEqual({ url, token })
  })

  it.each([
    ['git.example', both, 'no GitHub token for git.example'],
    ['github.com.example', { ...both, GH_HOST: 'git.example' }, 'no GitHub token for github.com.example'],
    ['github.com', { ...both, GITHUB_GRAPHQL_URL: 'http://git.example/g' }, 'must be an https address'],
    ['git.example', { ...both, GITHUB_GRAPHQL_URL: 'https://api.github.com/graphql' }, 'is on git.example'],
  ])('is refused for %s with %j', async (host, env, message) => {
    await expect(on(host, env)).rejects.toThrow(message)
  })

  // Windows cannot start a script as a program.
  it.skipIf(process.platform === 'win32')('asks gh for that very host, with no token to repeat', async () => {
    const PATH = scratchFolder()
    writeFileSync(join(PATH, 'gh'), '#!/bin/sh\necho "$GH_TOKEN$GH_ENTERPRISE_TOKEN$*"', { mode: 0o755 })
    expect((await on('git.example', { ...both, PATH })).token).toBe('auth token --hostname git.example')
  })
})
