import { oneLine } from '@collab-blocks/core/internal/text'
import git from 'isomorphic-git'
import type { Repository } from '../clone/repository.js'
import { gitIdentity } from '../network/run-git.js'

interface Draft {
  tree: string
  parent: string | undefined
  paragraphs: string[]
  author: string | undefined
}

/** Writes a commit that no branch points to yet. */
export function writeCommit(repository: Repository, draft: Draft): Promise<string> {
  const identity = gitIdentity(repository.root)
  const plain = (text: string | undefined): string => oneLine(text?.replace(/[<>\0]/g, '') ?? '')
  const now = new Date()
  const person = {
    name: plain(draft.author) || plain(identity?.name) || 'Collab Blocks',
    email: plain(identity?.email) || 'noreply@collab.invalid',
    timestamp: Math.floor(now.getTime() / 1000),
    timezoneOffset: now.getTimezoneOffset(),
  }
  const message = draft.paragraphs.join('\n\n').replaceAll('\0', '').trim() || 'Update the shared files'
  const parent = draft.parent === undefined ? [] : [draft.parent]
  return git.writeCommit({
    ...repository.context,
    commit: { tree: draft.tree, parent, message: `${message}\n`, author: person, committer: person },
  })
}
