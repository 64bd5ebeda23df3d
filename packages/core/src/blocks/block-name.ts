import { slugOf } from '../names/slug.js'
import { compactTime, parseTime } from '../text/time.js'

export interface BlockName {
  /** The stem, less whatever a sync service added to it. */
  id: string
  participant: string
  timestamp: string
  /** 2 for the second block of one name in one second. */
  ordinal: number
  isCopy: boolean
  isJson: boolean
}

const BLOCK_NAME = /^([^._~].*?)_(\d{8}T\d{6}Z)(?:_(\d{1,6}))?([ (.-].*)?\.(md|json)$/i
/** A time that exists in every month, and so needs no `Date`, which would take most of the time here. */
const PLAIN_TIME = /^\d{4}(?:0[1-9]|1[0-2])(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3])[0-5]\d[0-5]\dZ$/

/** Undefined if a file of this name is no block. */
export function parseBlockName(fileName: string): BlockName | undefined {
  const match = BLOCK_NAME.exec(fileName)
  if (match === null) return undefined
  const time = match[2] as string
  const participant = slugOf(match[1] as string)
  const isPlain = PLAIN_TIME.test(time)
  const timestamp = isPlain
    ? `${time.slice(0, 4)}-${time.slice(4, 6)}-${time.slice(6, 11)}:${time.slice(11, 13)}:${time.slice(13)}`
    : parseTime(time)
  if (participant === '' || timestamp === undefined) return undefined
  const ordinal = Number(match[3] ?? 1)
  return {
    id: blockId(participant, isPlain ? time : timestamp, ordinal),
    participant,
    timestamp,
    ordinal,
    isCopy: match[4] !== undefined,
    isJson: match[5]?.toLowerCase() === 'json',
  }
}

export function blockId(participant: string, timestamp: string, ordinal: number): string {
  return `${participant}_${compactTime(timestamp)}${ordinal > 1 ? `_${ordinal}` : ''}`
}

/** The id of a conflict copy that differs from its original: typable, unlike the name that sync gave it. */
export function copyId(id: string, hash: string): string {
  return `${id}-${hash.slice(0, 6)}`
}
