// `node ask-twice.mjs <root> <question> <question>` prints how many ms the second question took.
import { openCollab } from '@collab-blocks/client'
import { driveTransport } from '@collab-blocks/transport-drive'

const [root, first, second] = process.argv.slice(2)
const collab = await openCollab({ identity: 'ana', transport: driveTransport({ root }) })
await collab.catchup({ workspace: 'shop', question: first })
const start = performance.now()
await collab.catchup({ workspace: 'shop', question: second })
console.log(performance.now() - start)
