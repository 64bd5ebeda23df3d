import * as z from 'zod/mini'
import { ZERO_FILLED } from '../blocks/read-block.js'
import { hasConflictMarkers, withoutConflictMarkers } from '../markdown/fences.js'
import { readFrontMatter } from '../markdown/front-matter.js'
import { bulletList, END_MARK, saysNothing, splitList, splitSections } from '../markdown/sections.js'
import { slugOf } from '../names/slug.js'
import { parseJson } from '../text/encoding.js'
import { parseTime } from '../text/time.js'

/** What a summary's file says, before it is set against the other facts. */
export interface SummaryView {
  prose: string
  questions: string[]
  /** The summaries that it showed when we wrote it. Undefined if we never did. */
  shows: string[] | undefined
  rank: [number, number]
  through: string | null
  author: string | null
  at: string | null
  /** Set if it cannot be trusted to be whole. */
  problem?: string
}

const lenient = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.optional(schema), undefined)
const time = lenient(z.pipe(z.string(), z.transform(parseTime)))
const lines = lenient(z.array(z.string()))
const fieldsSchema = z.catch(
  z.object({
    compressed_through_timestamp: time,
    closed_at: time,
    compiled_at: time,
    closed_by: lenient(z.string()),
    collab_shows: lenient(z.array(z.coerce.string())),
    collab_rank: lenient(z.tuple([z.int(), z.int()])),
    summary: lenient(z.string()),
    final_summary: lenient(z.string()),
    decisions_summary: lines,
    open_questions_carried_forward: lines,
  }),
  {},
)
type Fields = z.output<typeof fieldsSchema>

export function readSummaryView(text: string, isLegacy: boolean): SummaryView {
  if (isLegacy) return readLegacy(text)
  if (text.endsWith('\0'))
    return { ...readSummaryView(text.replaceAll('\0', ''), false), problem: ZERO_FILLED }
  const hasMarkers = hasConflictMarkers(text)
  const clean = hasMarkers ? withoutConflictMarkers(text) : text
  const frontMatter = readFrontMatter(clean)
  const fields = fieldsSchema.parse(frontMatter.state === 'read' ? frontMatter.data : {})
  const body = 'body' in frontMatter ? frontMatter.body : clean
  const view = viewOf(fields, body.replaceAll(END_MARK, ''))
  if (hasMarkers) return { ...view, problem: 'it holds git conflict markers' }
  if (frontMatter.state === 'not-yaml')
    return { ...view, problem: 'its front matter is not YAML, and is never run' }
  if (frontMatter.state === 'unclosed') {
    return { ...view, prose: '', problem: 'its front matter never closes, so it may be half-synced' }
  }
  if (view.shows !== undefined && !body.includes(END_MARK)) {
    return { ...view, problem: `it lacks its last line, ${END_MARK}, so it may be half-synced` }
  }
  return view
}

function readLegacy(text: string): SummaryView {
  const json = parseJson(text)
  const fields = fieldsSchema.parse(json)
  const decisions = fields.decisions_summary?.length
    ? `## Decisions\n\n${bulletList(fields.decisions_summary)}`
    : ''
  const view = viewOf(fields, `${fields.final_summary ?? fields.summary ?? ''}\n\n${decisions}`)
  view.questions.push(...(fields.open_questions_carried_forward ?? []))
  return json === undefined ? { ...view, problem: 'it is not valid JSON, so it may be half-synced' } : view
}

function viewOf(fields: Fields, body: string): SummaryView {
  return {
    ...splitOffQuestions(body),
    shows: fields.collab_shows,
    rank: fields.collab_rank ?? [0, 0],
    through: fields.compressed_through_timestamp ?? fields.closed_at ?? null,
    author: slugOf(fields.closed_by ?? '') || null,
    at: fields.closed_at ?? fields.compiled_at ?? null,
  }
}

const OPEN_QUESTIONS_TITLE = /^open questions\b/i

/** Takes the list of open questions out of a summary. Anything else that stands in that section stays prose. */
export function splitOffQuestions(markdown: string): { prose: string; questions: string[] } {
  const questions: string[] = []
  const parts = splitSections(markdown).map((section) => {
    if (!OPEN_QUESTIONS_TITLE.test(section.title)) return section.text
    const { items, otherLines } = splitList(section.body)
    questions.push(...items.filter((item) => !saysNothing(item)))
    const rest = otherLines.filter((line) => !saysNothing(line.trim()))
    return rest.length > 0 ? `${rest.join('\n')}\n\n` : ''
  })
  return { prose: parts.join('').trim(), questions }
}
