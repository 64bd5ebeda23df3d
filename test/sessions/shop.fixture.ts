import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type CollabOptions, openCollab } from '@collab-blocks/client'
import { driveTransport } from '@collab-blocks/transport-drive'
import { claudeTranscript } from '../../packages/core/src/transcripts/claude-transcript.fixture.js'
import { filesBelow, scratchFolder } from '../support/scratch.js'

export const SESSION = 'shop/session-001_pricing'

/** A root on a drive with one session, `shop/pricing`, which ana opened. */
export async function newShop() {
  const root = scratchFolder()
  const project = scratchFolder()
  const open = (identity: string, options: CollabOptions = {}) =>
    openCollab({ identity, transport: driveTransport({ root }), cwd: project, ...options })
  const ana = await open('ana')
  await ana.init('shop')
  await ana.newSession({ workspace: 'shop', topic: 'pricing', goal: 'Pick a price' })

  /** One of ana's conversations. Its transcript is written ahead of each call. */
  const conversation = (talk = claudeTranscript({ cwd: project })) => {
    const transcript = join(project, `${talk.sessionId}.jsonl`)
    const collab = (options: CollabOptions = {}) => {
      writeFileSync(transcript, talk.jsonl())
      return open('ana', { conversation: { id: talk.sessionId, transcript }, ...options })
    }
    return { talk, transcript, collab }
  }
  const everything = () => JSON.stringify(filesBelow(root))
  return { root, project, ana, open, conversation, everything }
}
