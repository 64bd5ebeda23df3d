import { createEchoFinder } from './echoes.js'
import { findFenced } from './fences.js'

/** The fingerprints of what one turn fences, as a redactor takes them. */
export function fingerprintsIn(turn: string): string[] {
  const fenced = findFenced(turn)
  if (fenced.length === 0) return []
  const echoes = createEchoFinder()
  for (const text of fenced) echoes.learn(text)
  return echoes.fingerprints()
}
