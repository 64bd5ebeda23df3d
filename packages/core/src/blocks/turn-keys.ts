import { hash } from 'node:crypto'

/** 60 bits: among a million turns, the chance that any two share a key is below one in a million. */
const KEY_LENGTH = 10

/** Stands for one record of a transcript, in a block's front matter and in the local ledger. */
export function turnKey(utteranceId: string): string {
  return hash('sha256', utteranceId, 'base64url').slice(0, KEY_LENGTH)
}

export function packTurnKeys(keys: Iterable<string>): string {
  return [...keys].join('')
}

export function* unpackTurnKeys(packed: string): Generator<string> {
  for (let start = 0; start < packed.length; start += KEY_LENGTH)
    yield packed.slice(start, start + KEY_LENGTH)
}
