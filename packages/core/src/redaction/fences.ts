export interface Fence {
  /** From the opening tag to the end of the closing one, or of the text. */
  start: number
  end: number
  isClosed: boolean
}

interface Tag {
  start: number
  end: number
  closes: boolean
  /** The character that stands on both sides of the tag, if there is one. */
  between: string | undefined
}

const TAG = /<\s*(?:(\/)\s*)?private\s*>/gi
/** How far a tag that never closes reaches in text that nobody in the conversation wrote. */
const STRAY_REACH = 500

function tagsIn(text: string): Tag[] {
  if (text.search(TAG) < 0) return []
  return Array.from(text.matchAll(TAG), ({ 0: tag, 1: slash, index: start }) => {
    const end = start + tag.length
    return { start, end, closes: !!slash, between: text[start - 1] === text[end] ? text[end] : undefined }
  })
}

/** Each closing tag takes the nearest open one. `pairs` holds the outermost, and `innermost` those with no fence inside. */
function pairUp(tags: Tag[]): { pairs: [Tag, Tag][]; innermost: [Tag, Tag][]; unclosed: Tag[] } {
  const unclosed: Tag[] = []
  const pairs: [Tag, Tag][] = []
  const innermost: [Tag, Tag][] = []
  for (const [index, tag] of tags.entries()) {
    if (!tag.closes) {
      unclosed.push(tag)
      continue
    }
    const opening = unclosed.pop()
    if (!opening) continue
    while ((pairs.at(-1)?.[0].start ?? -1) > opening.start) pairs.pop()
    pairs.push([opening, tag])
    if (tags[index - 1] === opening) innermost.push([opening, tag])
  }
  return { pairs, innermost, unclosed }
}

const isInlineCode = (tag: Tag): boolean => tag.between === '`'
const isQuoted = (tag: Tag): boolean => isInlineCode(tag) || tag.between === '"' || tag.between === "'"

/** The outermost fences of one turn, in order. */
export function fencesIn(text: string): Fence[] {
  const { pairs, unclosed } = pairUp(tagsIn(text))
  const start = unclosed.find((tag) => !isInlineCode(tag))?.start
  const closed = pairs
    .map(([opening, closing]) => ({ start: opening.start, end: closing.end, isClosed: true }))
    .filter((fence) => start === undefined || fence.start < start)
  return start === undefined ? closed : [...closed, { start, end: text.length, isClosed: false }]
}

function contentsOf(text: string, { pairs, innermost }: ReturnType<typeof pairUp>): string[] {
  return [...pairs, ...innermost].map(([opening, closing]) =>
    // The backticks of "`<private>` and `</private>`" belong to the tags.
    text.slice(opening.end + Number(isInlineCode(opening)), closing.start - Number(isInlineCode(closing))),
  )
}

function withoutTags(contents: string[]): string[] {
  return [...new Set(contents.map((content) => content.replace(TAG, '').trim()))].filter(Boolean)
}

/** What is fenced in one turn, without its tags. A fence inside another is also listed by itself. */
export function findFenced(text: string): string[] {
  const paired = pairUp(tagsIn(text))
  const open = paired.unclosed.find((tag) => !isInlineCode(tag))
  return withoutTags([...contentsOf(text, paired), ...(open ? [text.slice(open.end)] : [])])
}

/**
 * The same for a file, a tool's output or injected context. Such text often just mentions the tag, so a tag
 * alone in quotes is none, and one that never closes reaches only to the end of its paragraph.
 */
export function findFencedInMaterial(text: string): string[] {
  const paired = pairUp(tagsIn(text).filter((tag) => !isQuoted(tag)))
  const strays = paired.unclosed.map(({ end }, index) => {
    const reach = Math.min(end + STRAY_REACH, paired.unclosed[index + 1]?.start ?? text.length)
    return (
      text
        .slice(end, reach)
        .trimStart()
        .split(/\n\s*\n/, 1)[0] ?? ''
    )
  })
  return withoutTags([...contentsOf(text, paired), ...strays])
}
