import { join } from 'node:path'
import { roomAfter } from '../events/host-output.js'

/** Runs a handler on the machine of someone from `teamOn`, `later` ms from now. */
export function runHandler(
  handler,
  { cwd, stateFolder, mailbox },
  fields = {},
  { later = 0, room = roomAfter([]) } = {},
) {
  const input = { session_id: 'talk', transcript_path: join(cwd, '../talk.jsonl'), cwd, ...fields }
  return handler({
    input,
    room,
    now: Date.now() + later,
    profile: () => ({ stateFolder, identity: mailbox.name }),
  })
}

export const edit = (file_path, tool_name = 'Edit') => ({
  tool_name,
  tool_input: { file_path, new_string: 'CONTENT' },
})
