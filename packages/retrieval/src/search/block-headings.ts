import { LIST_TITLES, ROLES } from '@collab-blocks/core/internal/blocks'

const HEADINGS = [...ROLES, ...Object.values(LIST_TITLES)].map((title) =>
  Buffer.from(`## ${title.toLowerCase()}`),
)
const LF = 0x0a
const CR = 0x0d
const LOWER_CASE_BIT = 0x20

/** Where to go on from a `#`: past `## Claude` and the like, which are in every block and which nobody said. */
export function pastBlockHeading(bytes: Uint8Array, at: number): number {
  for (const heading of HEADINGS) {
    const end = at + heading.length
    if (end >= bytes.length || (bytes[end] !== LF && bytes[end] !== CR)) continue
    let same = 0
    while (same < heading.length && ((bytes[at + same] as number) | LOWER_CASE_BIT) === heading[same]) same++
    if (same === heading.length) return end
  }
  return at + 1
}
