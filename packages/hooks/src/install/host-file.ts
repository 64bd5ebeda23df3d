import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { CollabError, fileFailure, systemCode, validate } from '@collab-blocks/core/internal/errors'
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import writeFileAtomic from 'write-file-atomic'
import type * as z from 'zod/mini'

/** A JSON file that belongs to Claude Code and the person, in which we own a few entries. */
export interface HostFile {
  path: string
  /** Without the BOM. `{}` if the file is absent or blank. */
  text: string
  /** As it is on disk. */
  stored: string | undefined
}

const BOM = '\ufeff'
const EMPTY = '{}\n'
const UNTOUCHED = 'Nothing was changed. Correct the file, and try again.'

export const backupOf = (path: string): string => `${path}.collab-backup`

/** Refuses what the host would not read either: comments and trailing commas too. */
export function readHostFile(path: string, schema: z.ZodMiniType): HostFile {
  const stored = readIfThere(path)
  const text = textOf(stored)
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { disallowComments: true })
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length
    const problem = `${printParseErrorCode(errors[0].error)} on line ${line}`
    throw new CollabError('invalid-config', `${path} is not valid JSON: ${problem}.`, UNTOUCHED)
  }
  validate(schema, value, path, { code: 'invalid-config', remedy: UNTOUCHED })
  return { path, text, stored }
}

/** Writes `text` if it differs, and keeps the file as it was beside it. Says whether it wrote. */
export function updateHostFile(file: HostFile, text: string, withoutOurs: (text: string) => string): boolean {
  if (text === file.text) return false
  const { path, stored } = file
  // A file that holds only our entries has nothing of the person's to keep.
  const isAllOurs = file.text !== EMPTY && withoutOurs(file.text) === EMPTY
  try {
    mkdirSync(dirname(path), { recursive: true })
    if (stored !== undefined && !isAllOurs) writeFileSync(backupOf(path), stored, { mode: 0o600 })
    write(file, text)
  } catch (error) {
    throw fileFailure(`write ${path}`, error)
  }
  return true
}

/** Takes our entries out, with the backup, and the file too if `install` made it. Says whether there were any. */
export function restoreHostFile(file: HostFile, withoutOurs: (text: string) => string): boolean {
  const text = withoutOurs(file.text)
  const backup = readIfThere(backupOf(file.path))
  try {
    if (text !== file.text) {
      if (backup === undefined && text === EMPTY && !isLink(file.path)) rmSync(file.path)
      else if (backup !== undefined && holdsTheSame(textOf(backup), text))
        writeFileAtomic.sync(file.path, backup)
      else write(file, text)
    }
    rmSync(backupOf(file.path), { force: true })
  } catch (error) {
    throw fileFailure(`write ${file.path}`, error)
  }
  return text !== file.text
}

/** Blind to layout and to empty lists and objects, which are all that taking our entries out cannot bring back. */
function holdsTheSame(backup: string, text: string): boolean {
  const isEmpty = (value: unknown): boolean =>
    typeof value === 'object' && value !== null && Object.values(value).every(isEmpty)
  const covers = (old: unknown, now: unknown): boolean => {
    if (now === undefined) return isEmpty(old)
    if (!isRecord(old) || !isRecord(now)) return isDeepStrictEqual(old, now)
    return Object.keys({ ...old, ...now }).every((key) => covers(old[key], now[key]))
  }
  return covers(parse(backup), parse(text))
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink()
}

function textOf(stored = ''): string {
  return stored.trim() === '' ? EMPTY : stored.replace(/^\ufeff/, '')
}

function write({ path, stored }: HostFile, text: string): void {
  // The atomic write follows a link and keeps the mode, but would replace a link whose target is not there yet.
  if (stored === undefined) writeFileSync(path, text, { mode: 0o600 })
  else writeFileAtomic.sync(path, stored.startsWith(BOM) ? BOM + text : text)
}

function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined
    throw fileFailure(`read ${path}`, error)
  }
}
