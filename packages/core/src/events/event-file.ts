import * as z from 'zod/mini'
import { NEWER_FORMAT } from '../blocks/read-block.js'
import { folderOf, LOG_FOLDER, rootPath } from '../layout/paths.js'
import { parseJson, prettyJson } from '../text/encoding.js'
import { hashOf } from '../text/hash.js'
import {
  EVENT_FORMAT,
  EVENT_KINDS,
  type Event,
  type EventBody,
  envelopeSchema,
  eventBodySchema,
} from './event.js'

export interface Stamp {
  seq: number
  author: string
  at: string
  replaces?: string[]
}

/** The file of an event in the log of `folder`. Its name holds a hash of its bytes, so no two writers contend. */
export function writeEvent(folder: string, stamp: Stamp, body: EventBody): { path: string; text: string } {
  const { kind, ...fields } = body
  const text = prettyJson({
    v: EVENT_FORMAT,
    kind,
    seq: stamp.seq,
    author: stamp.author,
    at: stamp.at,
    replaces: stamp.replaces,
    ...fields,
  })
  const name = `${String(stamp.seq).padStart(6, '0')}_${hashOf(text)}_${kind}.json`
  return { path: rootPath(folder, LOG_FOLDER, name), text }
}

/** The file of a copy that takes the place of `event`, with some of its fields changed. */
export function rewriteEvent(event: Event, changes: Partial<EventBody>): { path: string; text: string } {
  const { v, seq, author, at, hash, versions, path, ...body } = event
  const stamp = { seq, author, at, replaces: versions }
  return writeEvent(folderOf(folderOf(path)), stamp, { ...body, ...changes } as EventBody)
}

export interface EventReading {
  event?: Event
  /** Set for every sound event, also one of a kind that this version does not know. */
  counted?: { hash: string; seq: number }
  problem?: string
  isNewer?: boolean
}

const versionSchema = z.object({ v: z.number() })

/** Never throws. */
export function readEvent(path: string, text: string): EventReading {
  const json = parseJson(text)
  if (json === undefined) return { problem: 'it is not valid JSON, so it may be half-synced' }
  if ((versionSchema.safeParse(json).data?.v ?? 0) > EVENT_FORMAT)
    return { problem: NEWER_FORMAT, isNewer: true }
  const envelope = envelopeSchema.safeParse(json).data
  if (envelope === undefined) return { problem: 'it is not an event' }
  // Hashed as we would have written it, so that a formatter's touch does not make it another event.
  const counted = { hash: hashOf(prettyJson(json)), seq: envelope.seq }
  if (!EVENT_KINDS.includes(envelope.kind)) return { counted }
  const body = eventBodySchema.safeParse(json).data
  if (body === undefined) return { problem: `it lacks a field that a "${envelope.kind}" event needs` }
  const { replaces = [], ...stamp } = envelope
  const versions = [...replaces, counted.hash]
  return { event: { ...stamp, ...body, hash: replaces[0] ?? counted.hash, versions, path }, counted }
}
