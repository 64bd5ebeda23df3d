// `catchup --workspace` over 10,000 blocks of 4 KB, beside ripgrep counting the same words in the same files.
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { openCollab } from '@collab-blocks/client'
import { driveTransport } from '@collab-blocks/transport-drive'
import { filledDrive } from './support/fill-root.mjs'
import { machine, median, medians, reportRatio } from './support/measure.mjs'

/** From words that are in most blocks to words that are in few. */
const QUESTIONS = ['store price change', 'card fees refund', 'database migration timeout', 'loyalty barcode']

const ana = machine()
const root = filledDrive(ana, 100, 100)
const collab = await openCollab({ identity: 'ana', transport: driveTransport({ root }) })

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

// The very second one still runs on code that V8 has not optimised.
const ASK_TWICE = fileURLToPath(new URL('support/ask-twice.mjs', import.meta.url))
const seconds = Array.from({ length: 8 }, (_, round) =>
  Number(ana.run(process.execPath, [ASK_TWICE, root, questionOf(round + 1), questionOf(round)])),
)
reportRatio('the second question of a new process, to rg', median(seconds), times.rg, 1)
