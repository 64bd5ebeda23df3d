import { messageOf } from '@collab-blocks/core/internal/errors'
import { type Message, readMessage } from '@collab-blocks/core/internal/messages'

/** Checks what a server handed over. One bad message costs a warning, and never holds up the rest. */
export function received(
  values: readonly unknown[],
  server: string,
): { messages: Message[]; warnings: string[] } {
  const warnings: string[] = []
  const messages = values.flatMap((value) => {
    try {
      return readMessage(value, `An entry on ${server}`) ?? []
    } catch (error) {
      warnings.push(messageOf(error))
      return []
    }
  })
  return { messages, warnings }
}
