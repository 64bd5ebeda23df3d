import type { Transport } from '@collab-blocks/core'
import {
  type Block,
  type BlockName,
  MAX_BLOCK_BYTES,
  parseBlockName,
  writeBlockBody,
} from '@collab-blocks/core/internal/blocks'
import { belongsToRoot, type FileReading } from '@collab-blocks/core/internal/facts'
import { fileNameOf, LOG_FOLDER, parseViewName } from '@collab-blocks/core/internal/layout'
import {
  blockWords,
  codeOf,
  type Query,
  type Searchable,
  sift,
  textWords,
} from '@collab-blocks/retrieval/internal/search'
import { readRootFile } from '../root/index.js'

/** A file that is named like a block. Until it is read, it may yet prove to be a copy, or retracted. */
export interface ScannedBlock extends Searchable {
  path: string
  /** The id in its name, which its copies share. */
  id: string
  session: string
  maySupersede: boolean
}

export interface ScannedFile {
  /** What the transport said ahead of the read. Undefined if the file must be read again next time. */
  stamp: string | undefined
  block?: ScannedBlock
  /** An event, a view, or what is wrong with the file. */
  reading?: FileReading
}

/** Reads as little of a session's file as a search needs: of a block, only its words, or those that `onlyFor` asks about. */
export async function scanFile(
  transport: Transport,
  session: string,
  path: string,
  stamp: string | undefined,
  onlyFor: Query | undefined,
): Promise<ScannedFile> {
  const name = path.includes(`/${LOG_FOLDER}/`) ? undefined : parseBlockName(fileNameOf(path))
  if (name !== undefined && !name.isJson) {
    // The full read below says why a file cannot be read.
    const bytes = await transport.read(path).catch(() => undefined)
    const words = bytes && bytes.length <= MAX_BLOCK_BYTES ? blockWords(bytes) : undefined
    if (words) return { stamp, block: scanned(session, path, name, words, onlyFor) }
  }
  if (!belongsToRoot(path) || parseViewName(fileNameOf(path))?.view === 'meta') return { stamp }

  const { block, ...reading } = (await readRootFile(transport, path)) ?? { path }
  return {
    stamp: reading.problem === undefined ? stamp : undefined,
    reading,
    ...(name && block && { block: scanned(session, path, name, wordsOf(block), onlyFor) }),
  }
}

const SUPERSEDES = codeOf('supersedes')

/** A typed array's own `includes` takes five times as long. */
function holds(words: Int32Array, code: number): boolean {
  for (let at = 0; at < words.length; at++) if (words[at] === code) return true
  return false
}

function scanned(
  session: string,
  path: string,
  name: BlockName,
  words: Int32Array,
  onlyFor: Query | undefined,
): ScannedBlock {
  return {
    maySupersede: holds(words, SUPERSEDES),
    words: onlyFor ? sift(words, onlyFor) : words,
    who: name.participant,
    when: Date.parse(name.timestamp),
    path,
    id: name.id,
    session,
  }
}

function wordsOf(block: Block): Int32Array {
  return textWords(`${block.gist ?? ''}\n${writeBlockBody(block)}`)
}
