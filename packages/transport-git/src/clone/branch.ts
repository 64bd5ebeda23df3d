import { CollabError } from '@collab-blocks/core'
import git from 'isomorphic-git'
import { checkBranch } from '../options.js'
import type { Repository } from './repository.js'

export interface Branch {
  name: string
  /** The remote's commit from which the files here descend. It is behind `head` only if a person has committed. */
  base: string | undefined
  head: string | undefined
}

const UNFINISHED = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
}

/** Refuses while a person's own git work is under way, since the files may then hold conflict markers or an old state. */
export async function currentBranch(repository: Repository, expected: string | undefined): Promise<Branch> {
  const { root } = repository
  const command = Object.entries(UNFINISHED).find(([file]) => repository.has(file))?.[1]
  if (command) {
    const remedy = `Finish it there, or run \`git ${command} --abort\`.`
    throw new CollabError('refused', `The clone in ${root} is in the middle of a git ${command}.`, remedy)
  }
  const name = await git.currentBranch(repository.context)
  if (!name || (expected !== undefined && name !== expected)) {
    const remedy = `Run \`git switch ${expected ?? '-'}\` there.`
    throw new CollabError(
      'refused',
      `The clone in ${root} is not on ${expected ? `the branch ${expected}` : 'a branch'}.`,
      remedy,
    )
  }
  const head = await repository.resolve(`refs/heads/${checkBranch(name)}`)
  return { name, head, base: await repository.mergeBase(head, await repository.resolve(trackingRef(name))) }
}

export function trackingRef(branch: string): string {
  return `refs/remotes/origin/${branch}`
}

/** In this order, a kill between the two leaves the old base, and the next pull makes up for that. */
export async function moveBranch(
  repository: Repository,
  name: string,
  base: string,
  head: string,
): Promise<void> {
  await repository.setRef(trackingRef(name), base)
  await repository.setRef(`refs/heads/${name}`, head)
  repository.forget('unconfirmed')
}

/** The messages of the commits that a person made on top of the base, oldest first. */
export async function ownMessages(repository: Repository, { head, base }: Branch): Promise<string[]> {
  const messages: string[] = []
  for (let [oid, end] = [head, base]; oid !== undefined && oid !== end; ) {
    const { message, parent } = await repository.readCommit(oid)
    if (parent.length > 1) end = await repository.mergeBase(parent[0], end)
    else messages.unshift(message.trim())
    oid = parent[0]
  }
  return messages
}
