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

/** Undefined if a file of this name is no block. */
export function parseBlockName(fileName: string): BlockName | undefined {
  const [, name = '', time = '', count = '1', suffix, extension = ''] = BLOCK_NAME.exec(fileName) ?? []
  const participant = slugOf(name)
  const timestamp = parseTime(time)
  if (participant === '' || timestamp === undefined) return undefined
  const ordinal = Number(count)
  const id = blockId(participant, timestamp, ordinal)
  return {
    id,
    participant,
    timestamp,
    ordinal,
    isCopy: suffix !== undefined,
    isJson: /json/i.test(extension),
  }
}

export function blockId(participant: string, timestamp: string, ordinal: number): string {
  return `${participant}_${compactTime(timestamp)}${ordinal > 1 ? `_${ordinal}` : ''}`
}

/** The id of a conflict copy that differs from its original: typable, unlike the name that sync gave it. */
export function copyId(id: string, hash: string): string {
  return `${id}-${hash.slice(0, 6)}`
}
