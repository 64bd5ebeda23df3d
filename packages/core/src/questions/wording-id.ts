import { hashOf } from '../text/hash.js'
import { oneLine } from '../text/wording.js'

/** What two wordings of one question or decision share: case, spacing, emphasis and final punctuation aside. */
export function wordingKey(text: string): string {
  return oneLine(text.normalize('NFKC').toLowerCase().replaceAll('**', '')).replace(/[ .?!。]{1,8}$/, '')
}

/** Short enough to type. Two texts can share one, so the fold tells them apart by `wordingKey`. */
export function wordingId(text: string): string {
  return hashOf(wordingKey(text), 6)
}
