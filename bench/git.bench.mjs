// A save to a git root of 10,000 blocks. The remotes are on the local disk, so no network time hides our own.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { filledDrive, fillRoot } from './support/fill-root.mjs'
import { machine, medians, reportRatio } from './support/measure.mjs'
import { talker } from './support/talk.mjs'

const talk = talker(2)

function gitOf(person) {
  const settings = ['user.name=Ana', 'user.email=ana@example.com', 'gc.auto=0'].flatMap((pair) => [
    '-c',
    pair,
  ])
  return (folder, ...args) => person.run('git', [...settings, '-C', folder, ...args])
}

/** A bare repository that holds the blocks, and a plain clone of it. */
function filledRemote(person, sessions, blocksEach) {
  const git = gitOf(person)
  const [remote, clone] = [join(person.home, 'remote.git'), join(person.home, 'plain')]
  git(person.home, 'init', '--bare', '--initial-branch=main', remote)
  git(person.home, 'clone', remote, clone)
  fillRoot(clone, sessions, blocksEach)
  writeFileSync(join(clone, '_index.json'), '{"workspaces":[]}')
  const send = () => {
    git(clone, 'add', '--all')
    git(clone, 'commit', '--quiet', '--message', 'Save')
    git(clone, 'push', '--quiet', 'origin', 'HEAD:main')
  }
  send()
  git(clone, 'gc', '--quiet')
  return { remote, clone, send }
}

function save(person, expected) {
  const args = ['save', '--stdin', '--session', 'shop/1', '--json']
  const { sync } = JSON.parse(person.collab(args, { input: talk(4000) }))
  if (sync !== expected) throw new Error(`The save was ${sync}, and not ${expected}.`)
}

for (const [sessions, blocksEach] of [
  [100, 100],
  [1, 10_000],
]) {
  const [onDrive, onGit] = [machine(), machine()]
  filledDrive(onDrive, sessions, blocksEach)
  const plain = filledRemote(machine(), sessions, blocksEach)
  onGit.collab(['whoami', 'ana'])
  onGit.collab(['init', 'shop', '--git', filledRemote(onGit, sessions, blocksEach).remote])

  const times = await medians(
    { plain: plain.send, drive: () => save(onDrive, 'local'), git: () => save(onGit, 'sent') },
    {
      rounds: 9,
      before: (round) =>
        writeFileSync(join(plain.clone, 'shop', 'session-001_topic-1', `round-${round}.md`), talk(4000)),
    },
  )
  const what = `a git save on ${sessions} × ${blocksEach} blocks, against plain git plus a save on a drive`
  reportRatio(what, times.git, times.plain + times.drive, 3)
}
