import { join } from 'node:path'
import { validate } from '@collab-blocks/core/internal/errors'
import * as z from 'zod/mini'
import { readJsonFile } from './json-file.js'

// Each takes its value as JSON holds it, and as text from the environment or the command line.
const flag = z.union([z.boolean(), z.stringbool()], 'expected true or false')
const between = (least: number, most: number) => {
  const expected = `expected a number from ${least} to ${most}`
  return z.coerce.number(expected).check(z.gte(least, expected), z.lte(most, expected))
}
const isCarrierUrl = (text: string): boolean =>
  /^(?:wss?|nats|tls):\/\/\S+$/i.test(text) && URL.canParse(text)
const names = z.union([
  z.array(z.string()),
  z.pipe(
    z.string(),
    z.transform((text) => text.split(',').flatMap((name) => name.trim() || [])),
  ),
])

export const SETTINGS = {
  url: z.optional(z.string().check(z.refine(isCarrierUrl, 'expected a ws://, wss:// or nats:// URL'))),
  autosave: z._default(flag, false),
  updateNotice: z._default(flag, true),
  interval: z._default(between(5, 3600), 15),
  toast: z._default(flag, false),
  pollFrom: z._default(names, []),
  autoWake: z._default(flag, false),
  /** Unset: on with the hub or NATS, and off on the shared root, where each note is a file for good. */
  activity: z.optional(flag),
  askOnClaim: z._default(flag, false),
  wakeSession: z.optional(
    z.string().check(z.regex(/^[^/]+\/[^/]+$/, 'expected <workspace>/<topic or number>')),
  ),
  wakesPerHour: z._default(between(0, 600), 6),
  wakeUsdPerDay: z._default(between(0, 1000), 1),
}

const settingsSchema = z.object(SETTINGS)
export type Settings = z.output<typeof settingsSchema>
export type SettingName = keyof Settings

export function settingsFile(stateFolder: string): string {
  return join(stateFolder, 'settings.json')
}

/** `COLLAB_AUTO_WAKE` for `autoWake`. */
export function variableOf(setting: string): string {
  return `COLLAB_${setting.replace(/[A-Z]/g, '_$&').toUpperCase()}`
}

/** What the file holds, not yet checked, so that `config` can mend a bad value. */
export function savedSettings(stateFolder: string): Record<string, unknown> {
  return readJsonFile(settingsFile(stateFolder), z.record(z.string(), z.unknown())) ?? {}
}

/** A profile's settings. The environment beats the file. */
export function readSettings(stateFolder: string): Settings {
  const fromEnvironment = Object.keys(SETTINGS).flatMap((name) => {
    const value = process.env[variableOf(name)]
    return value ? [[name, value]] : []
  })
  return validate(
    settingsSchema,
    { ...savedSettings(stateFolder), ...Object.fromEntries(fromEnvironment) },
    'A setting is wrong',
    {
      code: 'invalid-config',
      remedy: 'Correct its COLLAB_ variable, or run: collab config unset <name>',
    },
  )
}
