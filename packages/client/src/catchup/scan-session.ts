import type { Transport } from '@collab-blocks/core'
import type { FileReading, Problem } from '@collab-blocks/core/internal/facts'
import type { SessionPlace } from '@collab-blocks/core/internal/layout'
import { foldSession } from '@collab-blocks/core/internal/sessions'
import { type Query, type Searchable, textWords } from '@collab-blocks/retrieval/internal/search'
import { type Prose, proseOf } from '@collab-blocks/retrieval/internal/tiers'
import { filesIn } from '../root/read-folder.js'
import { type ScannedBlock, type ScannedFile, scanFile } from './scan-file.js'

export interface ScannedProse extends Searchable {
  prose: Prose
}

export interface ScannedSession {
  files: Map<string, ScannedFile>
  blocks: ScannedBlock[]
  prose: ScannedProse[]
  /** The events by which a block may have been withdrawn. */
  retractions: FileReading[]
  problems: Problem[]
}

// Nothing is stored on disk. A process that lives on keeps the words, and reads only the files that have changed.
const scans = new WeakMap<Transport, Map<string, ScannedSession>>()

/** With `onlyFor`, nothing is kept for a later question, which spares memory and a call to the system for each file. */
export async function scanSession(
  transport: Transport,
  place: SessionPlace,
  onlyFor: Query | undefined,
): Promise<ScannedSession> {
  const remember = onlyFor === undefined
  const sessions = scans.get(transport) ?? new Map<string, ScannedSession>()
  scans.set(transport, sessions)
  const earlier = sessions.get(place.id)
  const files = new Map<string, ScannedFile>()
  let hasChanged = false
  for (const folder of [place.path, ...place.twins]) {
    for (const path of await filesIn(transport, folder)) {
      const known = earlier?.files.get(path)
      let stamp: string | undefined
      try {
        if (remember) stamp = await transport.stamp?.(path)
      } catch {
        // With no stamp the file is read, and that reports what is wrong with it.
      }
      const isKnown = stamp !== undefined && known?.stamp === stamp
      files.set(path, isKnown ? known : await scanFile(transport, place.id, path, stamp, onlyFor))
      hasChanged ||= !isKnown
    }
  }
  if (!hasChanged && earlier?.files.size === files.size) return earlier
  const scanned = sessionOf(place, files)
  if (remember) sessions.set(place.id, scanned)
  return scanned
}

function sessionOf(place: SessionPlace, files: Map<string, ScannedFile>): ScannedSession {
  const all = [...files.values()]
  const readings = all.map(({ reading }) => reading).filter((reading) => reading !== undefined)
  // Neither the summaries nor the answers depend on the blocks.
  const withoutBlocks = foldSession(place, readings)
  return {
    files,
    blocks: all.map(({ block }) => block).filter((block) => block !== undefined),
    prose: proseOf(withoutBlocks).map(scanProse),
    retractions: readings.filter(({ event }) => event?.kind === 'retracted'),
    problems: withoutBlocks.problems,
  }
}

export function scanProse(prose: Prose): ScannedProse {
  return {
    words: textWords(prose.text),
    who: prose.participant ?? '',
    when: Date.parse(prose.timestamp ?? ''),
    prose,
  }
}
