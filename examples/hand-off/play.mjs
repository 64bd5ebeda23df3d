// `npm start`: two people, each with a home of their own in a temporary folder, and the real CLI.
import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { SECRET, transcriptOf } from './conversation.mjs'

const COLLAB = fileURLToPath(new URL('../../packages/cli/bin/collab.js', import.meta.url))
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'collab-demo-')))
process.on('exit', () => rmSync(folder, { recursive: true, force: true }))
const root = join(folder, 'shared')

const say = (line) => console.log(`\n# ${line}`)

function newPerson(name) {
  const home = join(folder, name)
  const conversation = randomUUID()
  const transcripts = join(home, '.claude', 'projects', 'shop')
  mkdirSync(transcripts, { recursive: true })
  const env = { HOME: home, USERPROFILE: home, CLAUDE_CODE_SESSION_ID: conversation }
  return {
    talks: () => writeFileSync(join(transcripts, `${conversation}.jsonl`), transcriptOf(conversation)),
    collab(...args) {
      console.log(
        `\n${name}$ collab ${args.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`,
      )
      const { status, stdout, stderr } = spawnSync(process.execPath, [COLLAB, ...args], {
        cwd: home,
        env,
        encoding: 'utf8',
      })
      process.stdout.write(stderr + stdout)
      if (status !== 0) process.exit(1)
      return stdout
    },
  }
}

const [ana, bo] = [newPerson('ana'), newPerson('bo')]

say('Ana starts a session in a shared folder.')
ana.collab('whoami', 'ana')
ana.collab('init', 'shop', '--drive', root)
ana.collab('new', 'shop', 'pricing', '--goal', 'Choose how to charge')

say('She thinks it through with Claude. The save copies the conversation from its transcript.')
ana.talks()
ana.collab(
  'save',
  ...['--gist', 'Per-seat pricing punishes the shops that grow'],
  ...['--decision', 'Charge per till, not per seat'],
  ...['--dead-end', 'A cut of each sale: the card networks forbid passing it on'],
  ...['--question', 'Card fees for the Irish stores — NEED bo !high'],
)

say('Bo joins from another machine, and gets the brief.')
bo.collab('whoami', 'bo')
bo.collab('init', 'shop', '--drive', root)
const [, question] = /\[(\w{6})\] Card fees/.exec(bo.collab('join', 'shop', 'pricing'))

say('He answers, and Ana sees it.')
bo.collab('resolve', question, '1.4% a sale, capped at 20 cents')
ana.collab('refresh')

const files = readdirSync(root, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
const leaks = files.filter((file) => readFileSync(file, 'utf8').includes(SECRET))
say(
  `The shared folder holds these files. What Ana fenced, and Claude repeated, is in ${leaks.length} of them.\n`,
)
for (const file of files.sort()) console.log(relative(root, file))
process.exitCode = leaks.length > 0 ? 1 : 0
