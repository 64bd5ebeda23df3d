// Ana's conversation, in the records that Claude Code writes.
import { randomUUID } from 'node:crypto'

const person = (content) => ({ type: 'user', message: { role: 'user', content } })
const claude = (...content) => ({ type: 'assistant', message: { role: 'assistant', content } })
const text = (words) => ({ type: 'text', text: words })

export const SECRET = 'margin-floor-38'

const RECORDS = [
  person(`Should we charge shops per seat? Between us, we cannot go under <private>${SECRET}</private>.`),
  claude(
    text(
      'Per seat is easy to explain, but shops triple their staff in December. Their bill would triple too.',
    ),
  ),
  person('What about a cut of each sale?'),
  claude(
    text(
      `That would clear ${SECRET}, but the card networks forbid passing it on. Tills are stable, so I would charge per till.`,
    ),
    { type: 'tool_use', id: 'toolu_1', name: 'Write', input: { file_path: 'model/tiers.csv', content: '…' } },
  ),
  person([{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'File created.' }]),
  person('Per till it is. Bo knows the Irish card fees.'),
]

export function transcriptOf(sessionId) {
  let parentUuid = null
  return RECORDS.map((record) => {
    const line = { parentUuid, uuid: randomUUID(), sessionId, timestamp: new Date().toISOString(), ...record }
    parentUuid = line.uuid
    return `${JSON.stringify(line)}\n`
  }).join('')
}
