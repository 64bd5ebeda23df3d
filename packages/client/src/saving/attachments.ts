import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { basename, isAbsolute, relative, resolve, sep } from 'node:path'
import { CollabError } from '@collab-blocks/core'
import { fileFailure } from '@collab-blocks/core/internal/errors'
import { FILES_FOLDER } from '@collab-blocks/core/internal/layout'
import { hashOf, startWithin } from '@collab-blocks/core/internal/text'
import { checkSize } from '@collab-blocks/transport-drive/internal/limits'
import type { Context } from '../context/context.js'

const MB = 2 ** 20

export interface FileToAttach {
  /** Its path in the project, or its bare name if it is outside. */
  name: string
  text: string
  /** As `latin1`, any bytes can be searched for secrets and still come back the same. */
  encoding: 'utf8' | 'latin1'
}

export interface StoredFile {
  /** Relative to the session's folder. */
  path: string
  bytes: Buffer
}

export function readAttachment(context: Context, typed: string, isForced: boolean): FileToAttach {
  const file = resolve(context.cwd, typed)
  const bytes = readWithinLimits(context, file, typed, isForced)
  const name = projectPath(context.cwd, file) ?? basename(file)
  if (isUtf8(bytes) && !bytes.includes(0)) return { name, text: bytes.toString('utf8'), encoding: 'utf8' }
  if (!isForced) {
    const problem = `${typed} is binary, or text that is not UTF-8, so it cannot be redacted. Nothing was saved.`
    throw new CollabError('binary-file', problem, 'Leave it out, or add --force if it holds no secret.')
  }
  context.warn(`${typed} is binary, so only plain text in it was checked for secrets.`)
  return { name, text: bytes.toString('latin1'), encoding: 'latin1' }
}

function readWithinLimits(context: Context, file: string, typed: string, isForced: boolean): Buffer {
  try {
    const stats = statSync(file)
    if (!stats.isFile())
      throw new CollabError('invalid-input', `${typed} is not a file.`, 'Name each file with its own --file.')
    checkSize(typed, stats.size)
    if (stats.size > 10 * MB && !isForced)
      throw new CollabError(
        'too-large',
        `${typed} is over the limit of 10 MB. Nothing was saved.`,
        'Leave it out, or add --force.',
      )
    if (stats.size > MB)
      context.warn(`${typed} is ${(stats.size / MB).toFixed(1)} MB, and every teammate will download it.`)
    return readFileSync(file)
  } catch (error) {
    throw fileFailure(`read ${typed}`, error)
  }
}

/** With `/` as the separator. Undefined if the file is outside the project. */
export function projectPath(project: string, file: string): string | undefined {
  const parts = relative(project, resolve(project, file)).split(sep)
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? undefined : parts.join('/')
}

/** Takes a file that is already redacted, its name too. */
export function toStored({ name, text, encoding }: FileToAttach): StoredFile {
  const bytes = Buffer.from(text, encoding)
  const hash = hashOf(bytes, 8)
  return { path: [FILES_FOLDER, hash, ...name.split('/').map(portableName)].join('/'), bytes }
}

/** A name that every system can hold, that git gives no meaning to, and that can stand in inline code. */
function portableName(name: string): string {
  return startWithin(name.normalize('NFC'), 200)
    .replace(/[<>:"\\|?*`~\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|[. ]$/gu, '_')
    .replace(/\s+/g, ' ')
    .replace(/^(?=\.git|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i, '_')
}
