import { appendFileSync, existsSync } from 'node:fs'
import type { PushResult } from '@collab-blocks/core'
import { currentBranch, moveBranch, ownMessages } from '../clone/branch.js'
import { stateFile } from '../clone/layout.js'
import { Repository } from '../clone/repository.js'
import { takeSnapshot } from '../files/snapshot.js'
import { storeFiles } from '../files/store-files.js'
import { updateIndex } from '../files/update-index.js'
import { unlessOffline } from '../network/failures.js'
import { networkFor } from '../network/network.js'
import type { GitOptions } from '../options.js'
import { writeCommit } from './commit.js'

/**
 * Offers the remote one commit, of the files as they stand, on top of the base. The branch moves only once the
 * remote has taken it. So what is queued is only ever files: there is no commit to rebase, or to send too late.
 */
export async function push(options: GitOptions, note: string): Promise<PushResult> {
  const { root, author } = options
  const repository = new Repository(root)
  const branch = await currentBranch(repository, options.branch)
  if (existsSync(stateFile(root, 'incoming'))) return 'behind'

  const snapshot = takeSnapshot(root)
  const baseTree = await repository.treeOf(branch.base)
  const tree = await storeFiles(repository, snapshot, baseTree)
  if (tree === undefined || tree === baseTree) {
    repository.forget('written')
    // If an unanswered push landed, the remote holds files that have since been removed here.
    return existsSync(stateFile(root, 'unconfirmed')) ? 'behind' : 'sent'
  }
  const paragraphs = [note, ...(await ownMessages(repository, branch))]
  const commit = await writeCommit(repository, { tree, parent: branch.base, paragraphs, author })

  appendFileSync(stateFile(root, 'unconfirmed'), `${commit}\n`)
  const result = await unlessOffline((await networkFor(options)).push(repository, branch, commit))
  if (result === 'sent') {
    await updateIndex(repository, snapshot, commit)
    await moveBranch(repository, branch.name, commit, commit)
    repository.forget('written')
  }
  return result
}
