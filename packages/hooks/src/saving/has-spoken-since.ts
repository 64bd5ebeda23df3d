import { createTranscriptReader } from '@collab-blocks/core/internal/transcripts'
import { readEnd } from '../conversations/read-end.js'

const WINDOWS = [1 << 15, 1 << 20]

/**
 * Whether the person said anything after `since` that a save would take. A hook has no time for a whole transcript,
 * so this reads its end. A megabyte with nothing older in it counts as a yes.
 */
export function hasSpokenSince(transcript: string, since: number): boolean {
  for (const bytes of WINDOWS) {
    const { chunk, isWhole } = readEnd(transcript, 'last', bytes)
    const lines = isWhole ? chunk : chunk.subarray(chunk.indexOf('\n') + 1)
    if (lines.includes('"message"')) {
      const reader = createTranscriptReader()
      reader.push(lines)
      const { utterances } = reader.finish()
      const isNew = ({ at = '' }: { at?: string }): boolean => Date.parse(at) > since
      if (utterances.some((said) => said.role === 'human' && isNew(said))) return true
      if (!utterances.every(isNew)) return false
    }
    if (isWhole) return false
  }
  return true
}
