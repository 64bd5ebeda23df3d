import { open } from 'node:fs/promises'
import { CollabError, fileFailure } from '@collab-blocks/core/internal/errors'

const MAX_TRANSCRIPT_BYTES = 500 * 2 ** 20
const CHUNK_BYTES = 2 ** 20

/** Feeds a transcript to a reader, a chunk at a time. */
export async function streamTranscript<Result>(
  path: string,
  reader: { push(chunk: Uint8Array): void; finish(): Result },
): Promise<Result> {
  try {
    const file = await open(path)
    try {
      refuseOversized(path, (await file.stat()).size)
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
      for (let total = 0; ; ) {
        const { bytesRead } = await file.read(chunk)
        if (bytesRead === 0) return reader.finish()
        total += bytesRead
        refuseOversized(path, total)
        reader.push(chunk.subarray(0, bytesRead))
      }
    } finally {
      await file.close()
    }
  } catch (error) {
    throw fileFailure(`read the transcript ${path}`, error)
  }
}

function refuseOversized(path: string, bytes: number): void {
  if (bytes <= MAX_TRANSCRIPT_BYTES) return
  throw new CollabError(
    'too-large',
    `The transcript ${path} is over the limit of ${MAX_TRANSCRIPT_BYTES / 2 ** 20} MB.`,
    'Start a new conversation, and save what matters from this one with: collab save --stdin',
  )
}
