import { CollabError } from '@collab-blocks/core'

export interface RepositoryName {
  /** Undefined for a bare `owner/name`, which is on whichever GitHub the environment names. */
  host?: string
  owner: string
  name: string
}

const OWNER_AND_NAME = /^\/?([\w-]+)\/([\w.-]+?)(?:\.git)?\/?$/
const SCP_LIKE = /^(?:[^@/:]+@)?([^@/:]{2,}):(?!\/\/)(.+)$/
/** Other names under which github.com serves git. */
const GITHUB_ALIAS = /^(www|ssh)\.(?=github\.com$)/

/** The repository that `publish_repo` names, or else the root's git remote. */
export function repositoryToPublishIn(config: { publishRepo?: string; remote?: string }): RepositoryName {
  const { publishRepo, remote } = config
  const repository = publishRepo ? parseSetting(publishRepo.trim()) : parseRemote(remote ?? '')
  if (repository) return repository
  // Neither value is quoted, since a URL may hold a credential.
  throw new CollabError(
    publishRepo ? 'invalid-config' : 'not-configured',
    publishRepo
      ? 'The repository to publish in is neither owner/name nor the address of a GitHub repository.'
      : 'There is no repository to publish in: this root has no git remote on GitHub.',
    'Set "publish_repo": "owner/name" in collab-transport.json, or pass --repo owner/name.',
  )
}

function parseSetting(setting: string): RepositoryName | undefined {
  return (
    parsePath(setting) ??
    parseRemote(setting) ??
    (/^\w/.test(setting) ? parseRemote(`https://${setting}`) : undefined)
  )
}

function parseRemote(remote: string): RepositoryName | undefined {
  const url = URL.parse(remote.replace(SCP_LIKE, 'ssh://$1/$2'))
  if (!url?.hostname || url.protocol === 'file:') return undefined
  // An ssh port says nothing of where the API listens.
  const host = (url.protocol === 'https:' ? url.host : url.hostname).toLowerCase().replace(GITHUB_ALIAS, '')
  const path = parsePath(url.pathname.slice(1))
  return path && { host, ...path }
}

function parsePath(path: string): RepositoryName | undefined {
  const [, owner, name] = OWNER_AND_NAME.exec(path) ?? []
  return owner && name ? { owner, name } : undefined
}
