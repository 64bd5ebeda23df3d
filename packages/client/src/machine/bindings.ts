import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { readJsonFile, writeJsonFile } from './json-file.js'

const bindingSchema = z.object({
  session: z.string(),
  joinedAt: z.string(),
  /** How long the transcript was at the join. It holds for a fork too, to which a binding can be copied. */
  mark: z.optional(z.object({ transcript: z.string(), bytes: z.number() })),
  lastSaveAt: z.optional(z.string()),
})

/** The session that a conversation is in. */
export type Binding = z.output<typeof bindingSchema>

/** One of the files in which a profile keeps what it knows of a conversation. */
export function conversationFile(stateFolder: string, conversation: string, name: string): string {
  return join(
    stateFolder,
    'conversations',
    conversation.replace(/[^\w-]/g, '_').slice(0, 200),
    `${name}.json`,
  )
}

export function readBinding(stateFolder: string, conversation: string): Binding | undefined {
  return readJsonFile(conversationFile(stateFolder, conversation, 'binding'), bindingSchema)
}

export function writeBinding(stateFolder: string, conversation: string, binding: Binding): void {
  writeJsonFile(conversationFile(stateFolder, conversation, 'binding'), { v: 1, ...binding })
}

export function removeBinding(stateFolder: string, conversation: string): void {
  rmSync(conversationFile(stateFolder, conversation, 'binding'), { force: true })
}
