// `catchup --workspace` over 10,000 blocks of 4 KB, beside ripgrep counting the same words in the same files.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openCollab } from '@collab-blocks/client'
import { blockId, writeBlock } from '@collab-blocks/core/internal/blocks'
import { parseSessionPath } from '@collab-blocks/core/internal/layout'
import { isoSeconds } from '@collab-blocks/core/internal/text'
import { driveTransport } from '@collab-blocks/transport-drive'
import { machine, medians, reportRatio, scratchFolder } from './support/measure.mjs'
import { talker } from './support/talk.mjs'

const SESSIONS = 100
const BLOCKS_EACH = 100
const PEOPLE = ['ana', 'bo', 'cy', 'dee']
/** From words that are in most blocks to words that are in few. */
const QUESTIONS = ['store price change', 'card fees refund', 'database migration timeout', 'loyalty barcode']

const root = join(scratchFolder(), 'root')
mkdirSync(root)
const collab = await openCollab({ identity: 'ana', transport: driveTransport({ root }) })
await collab.init('shop')
const sessions = []
for (let index = 0; index < SESSIONS; index++) {
  sessions.push(
    (await collab.newSession({ workspace: 'shop', topic: `topic ${index}`, goal: 'Talk' })).session,
  )
}

const talk = talker()
for (let index = 0; index < SESSIONS * BLOCKS_EACH; index++) {
  const session = parseSessionPath(sessions[Math.floor(index / BLOCKS_EACH)])
  const participant = PEOPLE[index % PEOPLE.length]
  const timestamp = isoSeconds(new Date(Date.UTC(2026, 0, 1) + index * 3_600_000))
  const turns = [300, 1400, 300, 1400].map((bytes, turn) => ({
    role: turn % 2 ? 'claude' : 'human',
    text: talk(bytes),
  }))
  const lists = { decisions: [talk(20)], deadEnds: [], files: [], questions: [] }
  const text = writeBlock({ participant, timestamp, session, gist: talk(20), turns, ...lists })
  writeFileSync(join(root, session.path, `${blockId(participant, timestamp, 1)}.md`), text)
}

const ana = machine()
ana.collab(['whoami', 'ana'])
ana.collab(['init', 'shop', '--drive', root])

const questionOf = (round) => QUESTIONS[round % QUESTIONS.length]
function expectHits({ hits }) {
  if (hits.length !== 10) throw new Error(`There were ${hits.length} hits, and not 10.`)
}
const times = await medians(
  {
    rg: (round) => ana.run('rg', ['-ci', questionOf(round).replaceAll(' ', '|'), join(root, 'shop')]),
    fresh: (round) =>
      expectHits(JSON.parse(ana.collab(['catchup', questionOf(round), '--workspace', 'shop', '--json']))),
    // The warm-up round asks this process's first question.
    again: async (round) =>
      expectHits(await collab.catchup({ workspace: 'shop', question: questionOf(round) })),
  },
  { rounds: 12 },
)
reportRatio('catchup as a fresh process, to rg', times.fresh, times.rg, 6)
reportRatio('a later question in one process, to rg', times.again, times.rg, 1)
