import { gitServer } from '../../../test/support/git-server.js'
import { newClone, takeGitOffPath } from './clones.fixture.js'

export async function siteOverHttp({ hasGit }: { hasGit: boolean }) {
  const server = await gitServer({ token: 'the-token' })
  if (!hasGit) takeGitOffPath()
  return {
    connect: () => newClone(server.url, { token: 'the-token' }),
    setOffline(isOffline: boolean) {
      server.behaviour = isOffline ? 'down' : 'up'
    },
  }
}
