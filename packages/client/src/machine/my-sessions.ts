import { join } from 'node:path'
import * as z from 'zod/mini'
import { readJsonFile, writeJsonFile } from './json-file.js'

const mySessionSchema = z.object({
  id: z.string(),
  /** Its folder, relative to the root. */
  path: z.string(),
  activeAt: z.string(),
})
const fileSchema = z.object({ sessions: z.array(mySessionSchema) })
const KEPT = 200

export type MySession = z.output<typeof mySessionSchema>

/** The sessions that this profile joined or saved to, the latest first. */
export function mySessions(stateFolder: string): MySession[] {
  return readJsonFile(join(stateFolder, 'sessions.json'), fileSchema)?.sessions ?? []
}

export function noteActivity(
  stateFolder: string,
  { id, path }: { id: string; path: string },
  now: Date,
): void {
  const others = mySessions(stateFolder).filter((session) => session.id !== id)
  const sessions = [{ id, path, activeAt: now.toISOString() }, ...others].slice(0, KEPT)
  writeJsonFile(join(stateFolder, 'sessions.json'), { v: 1, sessions })
}
