import { isatty } from 'node:tty'
import { type Collab, type CollabOptions, openCollab } from '@collab-blocks/client'
import { printable } from '@collab-blocks/core/internal/text'
import type { Command } from 'commander'
import { type Page, pageOf } from './pages.js'
import { createProgress } from './progress.js'

export interface GlobalFlags {
  json?: boolean
  session?: string
  profile?: string
  page?: Page
}

export interface Call<Flags> {
  args: string[]
  flags: Flags & GlobalFlags
  collab: Collab
  /** What `collab` was opened with. */
  options: CollabOptions
  /** True if a person is there to answer. Nothing may prompt otherwise. */
  isInteractive: boolean
}

export interface Output {
  /** What `--json` prints. Its `warnings` go to stderr either way. */
  data: object
  text: string
  /** What a call for a later page must add, if the same command would not print the same text again. */
  pageFlags?: string
}

/** Makes a command's action. A command that streams prints for itself, with `print`, and returns nothing. */
export function action<Flags = object>(
  run: (call: Call<Flags>) => Promise<Output | undefined>,
): (this: Command) => Promise<void> {
  return async function () {
    const flags = this.optsWithGlobals() as Flags & GlobalFlags
    const progress = createProgress()
    const options = { profile: flags.profile, onProgress: progress.show }
    const isInteractive = !flags.json && isatty(0) && isatty(1)
    const call = { args: this.args, flags, collab: await openCollab(options), options, isInteractive }
    const output = await run(call).finally(progress.clear)
    if (output) print(output, flags)
  }
}

export function print({ data, text, pageFlags }: Output, { json, page = 1 }: GlobalFlags): void {
  const { warnings = [] } = data as { warnings?: string[] }
  warn(warnings)
  const shown = json ? asJson(data) : pageOf(printable(text), page, pageFlags)
  if (shown !== '') process.stdout.write(`${shown}\n`)
}

const MOST_WARNINGS = 20

export function warningLines(warnings: readonly string[]): string[] {
  const rest = warnings.length - MOST_WARNINGS
  const more = rest > 0 ? [`and ${rest} more, which --json lists.`] : []
  return [...warnings.slice(0, MOST_WARNINGS), ...more].map((line) => `warning: ${printable(line)}`)
}

export function warn(warnings: readonly string[]): void {
  for (const line of warningLines(warnings)) process.stderr.write(`${line}\n`)
}

/** JSON escapes most control characters by itself, but not all that steer a terminal. */
export function asJson(data: object, indent = 2): string {
  return JSON.stringify(data, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
