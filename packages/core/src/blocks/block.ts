import { clip } from '../text/budget.js'
import { oneLine } from '../text/wording.js'

/** `assistant` is any agent that has no name of its own here. */
export const ROLES = ['human', 'claude', 'codex', 'gemini', 'assistant'] as const
export type Role = (typeof ROLES)[number]

export interface Turn {
  role: Role
  text: string
}

export interface Attachment {
  /** Relative to the session's folder, as in `_files/9c1f04ab/model/tiers.csv`. */
  path: string
  note: string
}

/** Each list holds lines as they were written, markers included. */
export interface BlockBody {
  turns: Turn[]
  decisions: string[]
  deadEnds: string[]
  files: Attachment[]
  questions: string[]
}

export interface Block extends BlockBody {
  /** What people see and type. */
  id: string
  /** What events and "seen" lists name it by, since sync can rename a block and the skill can append to one. */
  hash: string
  path: string
  participant: string
  timestamp: string
  gist: string | undefined
  /** The transcript records that it took, as `packTurnKeys` wrote them. */
  taken: string
  /** False if the skill or a person wrote it. */
  isOurs: boolean
}

export const BLOCK_FORMAT = 1
export const MAX_BLOCK_BYTES = 20 * 1024 * 1024

/** One line that stands for a block: its gist, or else how it starts. */
export function gistOf(block: Block, bytes = 160): string {
  const line =
    block.gist ??
    block.turns.find((turn) => turn.text.trim() !== '')?.text.slice(0, bytes * 4) ??
    block.decisions[0] ??
    block.questions[0] ??
    block.deadEnds[0] ??
    ''
  return clip(oneLine(line), bytes)
}
