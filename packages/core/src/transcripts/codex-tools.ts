import { parseJson } from '../text/index.js'
import { fileChange, mcpChange, shellChange } from './changes.js'
import type { Change } from './entries.js'
import { detached, type Fields, fieldsOf, stringOf, textOf } from './fields.js'

const SHELL_TOOLS = new Set(['shell', 'shell_command', 'exec_command', 'container.exec'])
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)(?:\n\*\*\* Move to: (.+))?/gm

function verbOf(kind: string): Change['verb'] {
  return /^add$/i.test(kind) ? 'Wrote' : /^delete$/i.test(kind) ? 'Deleted' : 'Edited'
}

function patchChanges(patch: string): Change[] {
  return [...patch.matchAll(PATCHED_FILE)].flatMap(([, kind = '', path = '', movedTo]) =>
    fileChange(verbOf(kind), detached(movedTo ?? path)),
  )
}

/** A command is a line, or the arguments of a program, which is often a shell that is given a line. */
function commandChanges(command: unknown): Change[] {
  const args = [command].flat().map(stringOf)
  const line = /^-(?:l?c|Command)$/.test(args.at(-2) ?? '') ? (args.at(-1) ?? '') : args.join(' ')
  return line.startsWith('apply_patch') ? patchChanges(line) : shellChange(line)
}

export function changesOfCall(call: Fields): Change[] {
  const name = stringOf(call.name)
  const input = fieldsOf(call.action ?? parseJson(stringOf(call.arguments)))
  if (name === 'apply_patch') return patchChanges(stringOf(call.input ?? input.input))
  if (SHELL_TOOLS.has(name) || call.type === 'local_shell_call')
    return commandChanges(input.command ?? input.cmd)
  return mcpChange(name)
}

export function changesOfItem({ type, changes, command, status, exit_code: exitCode }: Fields): Change[] {
  if (exitCode || (status ?? 'completed') !== 'completed') return []
  if (type === 'CommandExecution') return commandChanges(command)
  if (type !== 'FileChange') return []
  return Object.entries(fieldsOf(changes)).flatMap(([path, change]) =>
    fileChange(verbOf(stringOf(fieldsOf(change).type)), fieldsOf(change).move_path ?? path),
  )
}

/** Codex has no flag for this: a call's output tells, as JSON or in its first lines. */
export function hasSucceeded(output: unknown): boolean {
  const text = textOf(output)
  const head = text.slice(0, 200)
  const exitCode =
    fieldsOf(fieldsOf(parseJson(text)).metadata).exit_code ??
    /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(head)?.[1]
  if (exitCode !== undefined) return exitCode === 0 || exitCode === '0'
  return !/^.*(?:rejected|aborted|failed|error|cancelled)/i.test(head)
}
