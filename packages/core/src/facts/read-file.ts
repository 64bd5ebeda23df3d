import type { Block } from '../blocks/block.js'
import { parseBlockName } from '../blocks/block-name.js'
import { readBlock } from '../blocks/read-block.js'
import { readOwnBlock } from '../blocks/read-own-block.js'
import { type EventReading, readEvent } from '../events/event-file.js'
import { fileNameOf, LOG_FOLDER } from '../layout/paths.js'
import { parseViewName, type ViewName } from '../layout/view-names.js'
import { decodeText } from '../text/encoding.js'
import { hashOf } from '../text/hash.js'
import { sealedFacts } from '../views/seal.js'

export interface ViewFile extends ViewName {
  path: string
  /** Undefined if the file is there but could not be read. */
  text: string | undefined
  hash: string
  /** Set if its seal is good. */
  facts: number | undefined
}

/** What one file of a root turned out to be. A fold takes any number of these, in any order. */
export interface FileReading extends EventReading {
  path: string
  block?: Block
  view?: ViewFile
}

/** Each kind of folder holds its own kinds of file, by the depth of their paths. */
const VIEWS_BY_DEPTH = [['index'], ['patterns', 'note'], ['meta', 'summary', 'final']]

function viewNameOf(path: string): ViewName | undefined {
  const name = parseViewName(fileNameOf(path))
  return name && VIEWS_BY_DEPTH[path.split('/').length - 1]?.includes(name.view) ? name : undefined
}

const EVENT_PATH = new RegExp(String.raw`(?:^|/)${LOG_FOLDER}/\d[^/]*\.[Jj][Ss][Oo][Nn]$`)
const IN_SESSION = /^[^/]*\/[^/]*\/[^/]*$/

function isEventPath(path: string): boolean {
  return EVENT_PATH.test(path)
}

function blockNameOf(path: string): ReturnType<typeof parseBlockName> {
  return IN_SESSION.test(path) ? parseBlockName(fileNameOf(path)) : undefined
}

/** False for a person's own notes and an editor's or a system's files, which are never opened. */
export function belongsToRoot(path: string): boolean {
  return isEventPath(path) || blockNameOf(path) !== undefined || viewNameOf(path) !== undefined
}

/** `text` is the file as `decodeText` gives it. Never throws. */
export function readFile(path: string, text: string): FileReading {
  if (isEventPath(path)) return { path, ...readEvent(path, text) }
  const blockName = blockNameOf(path)
  if (blockName) return { path, ...readBlock(path, blockName, text) }
  const viewName = viewNameOf(path)
  return viewName
    ? { path, view: { ...viewName, path, text, hash: hashOf(text), facts: sealedFacts(text) } }
    : { path }
}

/** The same, and for a block much faster, from bytes that are valid UTF-8. */
export function readUtf8File(path: string, bytes: Uint8Array): FileReading {
  const name = isEventPath(path) ? undefined : blockNameOf(path)
  const block = name && readOwnBlock(path, name, bytes)
  return block ? { path, block } : readFile(path, decodeText(bytes))
}

/** For a file that is listed but could not be read, such as one that is not downloaded yet. */
export function unreadableFile(path: string, problem: string): FileReading {
  const viewName = viewNameOf(path)
  return viewName
    ? { path, problem, view: { ...viewName, path, text: undefined, hash: '', facts: undefined } }
    : { path, problem }
}
