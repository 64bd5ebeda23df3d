import { wordingId, wordingKey } from './wording-id.js'

export interface Decision {
  id: string
  text: string
  participant: string
  block: string
  timestamp: string
  supersedes: string | null
  /** The id of the decision that replaced it. */
  supersededBy: string | null
}

const SUPERSEDES = /[\s,;(\p{Pd}]{1,8}supersedes:? ?#?([\da-f]{6})\)?\.?$/iu

export function parseDecisionLine(line: string): { id: string; text: string; supersedes: string | null } {
  const match = SUPERSEDES.exec(line)
  const text = match ? line.slice(0, match.index) : line
  return { id: wordingId(text), text, supersedes: match?.[1]?.toLowerCase() ?? null }
}

interface DecidingBlock {
  id: string
  participant: string
  timestamp: string
  decisions: readonly string[]
}

/** For each decision that these blocks replace, the id of the one that does. */
export function successorsIn(blocks: readonly DecidingBlock[]): Map<string, string> {
  const successors = new Map<string, string>()
  const lines = blocks.flatMap(({ decisions }) => decisions).filter((line) => SUPERSEDES.test(line))
  for (const { id, supersedes } of lines.map(parseDecisionLine)) {
    if (supersedes === null || supersedes === id) continue
    // Going back to an earlier decision reinstates it.
    if (successors.get(id) === supersedes) successors.delete(id)
    successors.set(supersedes, id)
  }
  return successors
}

/** Each decision once, in the order made. */
export function decisionsOf(blocks: readonly DecidingBlock[]): Decision[] {
  const decisions = new Map<string, Decision>()
  const successors = successorsIn(blocks)
  for (const { id: block, participant, timestamp, decisions: lines } of blocks) {
    for (const { id, text, supersedes } of lines.map(parseDecisionLine)) {
      const key = wordingKey(text)
      if (decisions.has(key)) continue
      decisions.set(key, { id, text, participant, block, timestamp, supersedes, supersededBy: null })
    }
  }
  return [...decisions.values()].map((made) => ({ ...made, supersededBy: successors.get(made.id) ?? null }))
}

/** A decision as it is shown anywhere: with its id, and marked if another replaced it. */
export function formatDecision({
  id,
  text,
  supersededBy,
}: Pick<Decision, 'id' | 'text' | 'supersededBy'>): string {
  return supersededBy === null ? `[${id}] ${text}` : `[${id}] (superseded by ${supersededBy}) ${text}`
}

/** The decisions of one block, each knowing whether the session has since replaced it. */
export function decisionsIn(block: DecidingBlock, ofSession: readonly Decision[]): Decision[] {
  return decisionsOf([block]).map((decision) => ({
    ...decision,
    supersededBy: ofSession.find(({ id }) => id === decision.id)?.supersededBy ?? null,
  }))
}
