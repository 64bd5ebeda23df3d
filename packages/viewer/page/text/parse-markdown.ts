import markdownIt, { type StateInline, type Token } from 'markdown-it'
import { type Links, linkKey, MAX_MARKDOWN_LENGTH } from '../../src/documents/links.js'

const MAX_NESTING = 40
const WIKILINK = /\[\[[^[\]\n]{1,500}\]\]/y

/** Only these lead anywhere. A link with any other address, or a relative one, stays the text that it was. */
export function isWebAddress(address: string): boolean {
  return /^(?:https?:\/\/|mailto:)/i.test(address)
}

// A link definition would vanish from the page, and with it a line such as `[todo]: tomorrow`.
const parser = markdownIt({ html: false, linkify: true, maxNesting: MAX_NESTING }).disable('reference')
parser.validateLink = isWebAddress
// Or else `setup.py` and `README.md` would be web sites.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false })
parser.inline.ruler.before('link', 'wikilink', (state: StateInline, isSilent: boolean) => {
  WIKILINK.lastIndex = state.pos
  const raw = WIKILINK.exec(state.src)?.[0]
  if (raw === undefined || !(linkKey(raw) in (state.env.links as Links))) return false
  if (!isSilent) state.push('wikilink', '', 0).content = raw
  state.pos += raw.length
  return true
})

/** Undefined for a text that is too long or too deeply nested, of which the parser would drop a part. */
export function parseMarkdown(text: string, links: Links, isInline: boolean): Token[] | undefined {
  if (text.length > MAX_MARKDOWN_LENGTH) return undefined
  const tokens = isInline ? parser.parseInline(text, { links }) : parser.parse(text, { links })
  return tokens.some(({ level }) => level >= MAX_NESTING - 1) ? undefined : tokens
}
