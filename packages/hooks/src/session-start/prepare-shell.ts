import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Handler } from '../events/handler.js'
import { shellWord } from './shell-word.js'

/**
 * The host runs its env file ahead of each Bash command of this conversation. `collab` is a function there, so it
 * needs no place on the PATH, and always is the version that the skill was written for.
 */
export const prepareShell: Handler = ({ input, hooksFolder }) => {
  const file = process.env.CLAUDE_ENV_FILE
  if (!file) return undefined
  const cli = join(hooksFolder, '../collab.js')
  const lines = [`export COLLAB_TRANSCRIPT=${shellWord(input.transcript_path)}`]
  if (existsSync(cli))
    lines.push(`function collab { ${shellWord(process.execPath)} ${shellWord(cli)} "$@"; }`)
  appendFileSync(file, `\n${lines.join('\n')}\n`)
  return undefined
}
