import * as z from 'zod/mini'
import { hasConflictMarkers } from '../markdown/fences.js'
import { readFrontMatter } from '../markdown/front-matter.js'
import { END_MARK } from '../markdown/sections.js'
import { slugOf } from '../names/slug.js'
import { parseJson } from '../text/encoding.js'
import { hashOf } from '../text/hash.js'
import { parseTime } from '../text/time.js'
import { oneLine } from '../text/wording.js'
import { BLOCK_FORMAT, type Block, type BlockBody } from './block.js'
import { type BlockName, copyId } from './block-name.js'
import { readBlockBody } from './read-block-body.js'

/** A block, a problem, or both if the block could be read in spite of it. */
export interface BlockReading {
  block?: Block
  problem?: string
  isNewer?: boolean
}

const scalar = z.catch(z.optional(z.pipe(z.union([z.string(), z.number()]), z.transform(String))), undefined)
const headerSchema = z.catch(
  z.object({
    participant: scalar,
    timestamp: scalar,
    gist: scalar,
    collab_format: scalar,
    collab_taken: scalar,
  }),
  {},
)
export type Header = z.output<typeof headerSchema>

const lines = z.nullish(z.array(z.union([z.string(), z.object({ question: z.string() })])))
const jsonBodySchema = z.object({
  turns: z.array(z.object({ role: z.string(), content: z.string() })),
  decisions: lines,
  open_questions: lines,
})

/** `text` is the file as `decodeText` gives it. Never throws. */
export function readBlock(path: string, name: BlockName, text: string): BlockReading {
  if (text.trim() === '') return { problem: 'it is empty' }
  if (text.endsWith('\0')) return { problem: ZERO_FILLED }
  if (hasConflictMarkers(text)) return { problem: 'it holds git conflict markers' }
  const content = name.isJson ? readJson(text) : readMarkdown(text)
  const { header, body, problem } = content
  if (body === undefined) return content
  const block = blockOf(path, name, hashOf(text), header, body)
  return problem === undefined ? { block } : { block, problem }
}

export function blockOf(
  path: string,
  name: BlockName,
  hash: string,
  header: Header | undefined,
  body: BlockBody,
): Block {
  return {
    id: name.isCopy ? copyId(name.id, hash) : name.id,
    hash,
    path,
    participant: slugOf(header?.participant ?? '') || name.participant,
    timestamp:
      header?.timestamp === name.timestamp
        ? name.timestamp
        : (parseTime(header?.timestamp ?? '') ?? name.timestamp),
    gist: oneLine(header?.gist ?? '') || undefined,
    taken: header?.collab_taken ?? '',
    isOurs: header?.collab_format !== undefined,
    ...body,
  }
}

type Content = Omit<BlockReading, 'block'> & { header?: Header; body?: BlockBody }

function readMarkdown(text: string): Content {
  const frontMatter = readFrontMatter(text)
  switch (frontMatter.state) {
    case 'not-yaml':
      return { problem: 'its front matter is not YAML, and is never run' }
    case 'unclosed':
      return { problem: 'its front matter never closes, so it may be half-synced' }
    case 'invalid':
      return {
        body: readBlockBody(frontMatter.body, frontMatter.body.includes(END_MARK)),
        problem: 'its front matter is not valid YAML, so only its name and its body were read',
      }
  }
  const { body } = frontMatter
  const header = headerSchema.parse(frontMatter.data)
  const isOurs = header.collab_format !== undefined
  if (Number(header.collab_format) > BLOCK_FORMAT) return { problem: NEWER_FORMAT, isNewer: true }
  if (body.trim() === '') return { problem: 'it has no body, so it may be half-synced' }
  if (isOurs && !body.includes(`\n${END_MARK}`)) {
    return { problem: `it lacks its last line, ${END_MARK}, so it may be half-synced` }
  }
  return { header, body: readBlockBody(body, isOurs) }
}

/** Some file servers give a file its full length first, and its content later. */
export const ZERO_FILLED = 'it ends in zero bytes, so it may be half-synced'
export const NEWER_FORMAT = 'a newer version of Collab Blocks wrote it; upgrade to read it'

/** The form that the skill's first versions wrote. */
function readJson(text: string): Content {
  const json = parseJson(text)
  if (json === undefined) return { problem: 'it is not valid JSON, so it may be half-synced' }
  const { data } = jsonBodySchema.safeParse(json)
  if (data === undefined) return { problem: 'it has no list of turns' }
  const asLines = (items: z.output<typeof lines>): string[] =>
    (items ?? []).map((item) => oneLine(typeof item === 'string' ? item : item.question))
  const body: BlockBody = {
    turns: data.turns.map(({ role, content }) => ({
      role: /^(human|user)$/i.test(role) ? 'human' : 'claude',
      text: content,
    })),
    decisions: asLines(data.decisions),
    deadEnds: [],
    files: [],
    questions: asLines(data.open_questions),
  }
  return { header: headerSchema.parse(json), body }
}
