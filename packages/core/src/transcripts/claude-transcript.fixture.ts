import { randomUUID } from 'node:crypto'

type Fields = Record<string, unknown>

/**
 * Builds a transcript in Claude Code's shapes. Each call appends records and returns the builder:
 * `claudeTranscript().person('Per seat?').claude('Per till.').jsonl()`.
 */
export function claudeTranscript({ cwd = '/home/ana/shop', sessionId = randomUUID() as string } = {}) {
  const records: Fields[] = []
  let parentUuid: unknown = null
  let lastCall = ''
  const timestamp = () => new Date(Date.UTC(2026, 2, 14, 14, 0, records.length)).toISOString()

  const builder = {
    sessionId,
    records,
    /** A record with no place in the tree, such as `last-prompt`. */
    bookkeeping(fields: Fields) {
      records.push({ sessionId, ...fields })
      return builder
    },
    record(fields: Fields) {
      const uuid = randomUUID()
      records.push({
        parentUuid,
        isSidechain: false,
        uuid,
        timestamp: timestamp(),
        cwd,
        sessionId,
        ...fields,
      })
      parentUuid = uuid
      return builder
    },
    person: (content: unknown, fields: Fields = {}) =>
      builder.record({ type: 'user', message: { role: 'user', content }, ...fields }),
    claude(content: string | Fields[], fields: Fields = {}) {
      const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content
      return builder.record({ type: 'assistant', message: { role: 'assistant', content: parts }, ...fields })
    },
    slash: (name: string, args = '') =>
      builder.person(
        `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
      ),
    call(name: string, input: Fields) {
      lastCall = `toolu_${randomUUID()}`
      return builder.claude([{ type: 'tool_use', id: lastCall, name, input }])
    },
    /** The result of the last call. */
    result: (content: unknown = 'ok', { isError = false, details = undefined as unknown } = {}) =>
      builder.person([{ type: 'tool_result', tool_use_id: lastCall, content, is_error: isError }], {
        toolUseResult: details,
      }),
    /** A call and its result. */
    tool: (name: string, input: Fields, output = 'ok') => builder.call(name, input).result(output),
    queue: (operation: string, content?: unknown, fields: Fields = {}) =>
      builder.bookkeeping({ type: 'queue-operation', operation, timestamp: timestamp(), content, ...fields }),
    attachment: (attachment: Fields) => builder.record({ type: 'attachment', attachment }),
    /** The next record takes the place of the prompt with this text. */
    rewindTo(prompt: string) {
      parentUuid = records.findLast(({ message }) => (message as Fields)?.content === prompt)?.parentUuid
      return builder
    },
    /** A new conversation that starts with copies of this one's records. */
    fork() {
      const fork = claudeTranscript({ cwd })
      for (const record of records) if (record.uuid) fork.record({ ...record, sessionId: fork.sessionId })
      return fork.continueFrom(parentUuid)
    },
    continueFrom(uuid: unknown) {
      parentUuid = uuid
      return builder
    },
    jsonl: () => toJsonl(records),
  }
  return builder
}

export function toJsonl(records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('')
}
