import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { openCollab } from '@collab-blocks/client'
import { blockId, writeBlock } from '@collab-blocks/core/internal/blocks'
import { writeEvent } from '@collab-blocks/core/internal/events'
import { parseSessionPath } from '@collab-blocks/core/internal/layout'
import { hashOf } from '@collab-blocks/core/internal/text'
import { driveTransport } from '@collab-blocks/transport-drive'
import { scratchFolder } from '../support/scratch.js'

export const STOCK = 'shop/session-001_stock'
export const PRICING = 'shop/session-002_pricing'

/** A root with two sessions, into which files are put as a sync service would put them. */
export async function newShop() {
  const root = scratchFolder()
  const put = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
  for (const session of [STOCK, PRICING]) put(`${session}/_meta.json`, '{}')

  let minutes = 0
  const block = (said, { participant = 'bo', session = PRICING, day = '2026-03-14', ...rest } = {}) => {
    const timestamp = new Date(Date.parse(day) + ++minutes * 60_000).toISOString().replace('.000', '')
    const lists = {
      decisions: [],
      deadEnds: [],
      files: [],
      questions: [],
      turns: [{ role: 'human', text: said }],
    }
    const draft = { participant, timestamp, session: parseSessionPath(session), ...lists, ...rest }
    const id = blockId(participant, draft.timestamp, 1)
    const text = writeBlock(draft)
    put(`${session}/${id}.md`, text)
    return { id, text, path: `${session}/${id}.md`, hash: hashOf(text) }
  }
  const event = (author, body, folder = PRICING) => {
    const { path, text } = writeEvent(folder, { seq: 1, author, at: '2026-03-20T09:00:00Z' }, body)
    put(path, text)
  }
  const transport = driveTransport({ root })
  const collab = await openCollab({ identity: 'ana', transport, now: () => new Date('2026-03-21T12:00:00Z') })
  const hits = async (question, options = {}) =>
    (await collab.catchup({ ...(options.workspace ? {} : { session: PRICING }), question, ...options })).hits
  const found = async (question, options) => (await hits(question, options)).map(({ id }) => id)
  return { root, transport, collab, put, block, event, hits, found }
}
