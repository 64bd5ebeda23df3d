import { CollabError } from '../errors/collab-error.js'
import { counted, parseJson } from '../text/index.js'
import { createClaudeDialect, isClaudeRecord } from './claude.js'
import { createCodexDialect, isCodexRecord } from './codex.js'
import { type Dialect, shareable } from './entries.js'
import { collectFenced } from './fence-scanner.js'
import { type Fields, isFields } from './fields.js'
import { createGeminiDialect, isGeminiRecord } from './gemini.js'
import { createRecordSplitter } from './records.js'
import type { TranscriptReader } from './transcript.js'

const MOST_LINES_NAMED = 5

function dialectOf(record: Fields): Dialect | undefined {
  if (isCodexRecord(record)) return createCodexDialect()
  if (isGeminiRecord(record)) return createGeminiDialect()
  return isClaudeRecord(record) ? createClaudeDialect() : undefined
}

/** Never quotes a line, since it has not been redacted. */
function warningsAbout(lines: number[], total: number): string[] {
  if (total === 0) return []
  const more = total > lines.length ? ` and ${total - lines.length} more` : ''
  const where = `${total === 1 ? 'line' : 'lines'} ${lines.join(', ')}${more}`
  return [`Left out ${counted(total, 'invalid or half-written record')} of the transcript, at ${where}.`]
}

export function createTranscriptReader(): TranscriptReader {
  const fenced = new Set<string>()
  const invalidLines: number[] = []
  let invalid = 0
  let dialect: Dialect | undefined

  const records = createRecordSplitter(({ bytes, offset, line }) => {
    collectFenced(bytes, fenced)
    const json = bytes.toString()
    const record = parseJson(json)
    if (isFields(record)) {
      dialect ??= dialectOf(record)
      dialect?.add(record, offset)
    } else if (json.trim() && invalid++ < MOST_LINES_NAMED) invalidLines.push(line)
  })

  return {
    push: records.push,
    finish() {
      records.end()
      if (!dialect) {
        throw new CollabError(
          'invalid-input',
          'The file holds no conversation of Claude Code, Codex CLI or Gemini CLI.',
          'Give the transcript as the agent wrote it, in UTF-8, or pass other text with --stdin.',
        )
      }
      const { entries, cwd } = dialect.finish()
      return {
        agent: dialect.agent,
        ...shareable(dialect.agent, entries, cwd),
        fenced: [...fenced],
        ...(cwd && { cwd }),
        warnings: warningsAbout(invalidLines, invalid),
      }
    },
  }
}
