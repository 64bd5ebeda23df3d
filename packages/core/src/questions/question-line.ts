import { slugOf } from '../names/slug.js'
import { oneLine } from '../text/wording.js'

export const IMPACTS = ['high', 'medium', 'low'] as const
export type Impact = (typeof IMPACTS)[number]

export interface QuestionLine {
  question: string
  impact?: Impact | undefined
  blockedOn?: string | undefined
  owner?: string | undefined
  raisedBy?: string | undefined
  /** Set if it ends in a bare `need x`: the text with those words, and the `x` that may or may not be a person. */
  doubt?: { wording: string; name: string }
}

type Field = 'impact' | 'blockedOn' | 'owner' | 'raisedBy'

const NAME = String.raw`@?([\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*)`
// A hyphen inside a word, as in "no-need x", is no dash.
const START = String.raw`(?<=[\s,;(]|[^\P{Pd}-]|[\s-]-|−)`
function atEnd(pattern: string): () => RegExp {
  let compiled: RegExp | undefined
  return () => (compiled ??= new RegExp(`${START}${pattern}[.,;]?$`, 'iu'))
}
/** Each with a word that it holds. A pattern takes milliseconds to compile, so it runs only where that word is. */
const MARKERS: [Field, string, () => RegExp][] = [
  ['impact', '!', atEnd('!(high|medium|low)')],
  ['blockedOn', 'need', atEnd(`need:? ${NAME}`)],
  ['blockedOn', 'blocked on', atEnd(String.raw`\*\*blocked on:? ${NAME}\*\*`)],
  ['owner', 'owner:', atEnd(String.raw`\*{0,2}owner: ?${NAME}\*{0,2}`)],
  ['raisedBy', 'raised by', atEnd(String.raw`\(raised by ${NAME}(?:, [^()]{0,40})?\)`)],
]
const SEPARATOR = /[\s,;\p{Pd}−]{1,12}$/u
/** Markers are looked for in this many final characters, which keeps a long line cheap. */
const TAIL = 160

/** Reads the markers that end a question. A bare, lower-case `need x` is one only if `isPerson(x)`. */
export function parseQuestionLine(line: string, isPerson: (name: string) => boolean): QuestionLine {
  const parsed: QuestionLine = { question: oneLine(line) }
  for (let marker = lastMarker(parsed.question); marker; marker = lastMarker(parsed.question)) {
    const { field, value, words, before, rest } = marker
    if (parsed[field] !== undefined) break
    if (words.startsWith('need ') && !/[\p{Pd}−] ?$/u.test(before) && !lastMarker(rest)) {
      parsed.doubt = { wording: parsed.question, name: value }
      if (!isPerson(value)) break
    }
    Object.assign(parsed, { [field]: value, question: rest })
  }
  return parsed
}

interface Marker {
  field: Field
  value: string
  words: string
  before: string
  rest: string
}

function lastMarker(text: string): Marker | undefined {
  const tail = text.slice(-TAIL)
  const lowerCase = tail.toLowerCase()
  for (const [field, word, pattern] of MARKERS) {
    if (!lowerCase.includes(word)) continue
    const [words, value] = pattern().exec(tail) ?? []
    if (words === undefined || value === undefined) continue
    const before = text.slice(0, -words.length)
    const rest = before.replace(SEPARATOR, '')
    if (rest !== '') return { field, value: slugOf(value), words, before, rest }
  }
  return undefined
}

/** As a summary shows a question. `parseQuestionLine` reads it back. */
export function formatQuestionLine(question: {
  question: string
  impact: Impact
  blockedOn: string | null
  owner: string | null
  raisedBy: string | null
}): string {
  const markers = [
    question.blockedOn && `**blocked on ${question.blockedOn}**`,
    question.owner && `owner: ${question.owner}`,
    `!${question.impact}`,
    question.raisedBy && `(raised by ${question.raisedBy})`,
  ]
  return `${question.question} — ${markers.filter(Boolean).join(' ')}`
}
