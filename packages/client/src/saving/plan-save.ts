import { turnKey } from '@collab-blocks/core/internal/blocks'
import { parseDecisionLine } from '@collab-blocks/core/internal/questions'
import type { SessionState } from '@collab-blocks/core/internal/sessions'
import type { Context } from '../context/context.js'
import { redactionFor } from '../context/redaction.js'
import { type FileToAttach, projectPath } from './attachments.js'
import { type Choice, chooseTurns } from './choose-turns.js'
import { type Drafted, draftBlock, withoutRepeats } from './draft-block.js'
import { spentTurns } from './ledger.js'
import type { Source } from './read-source.js'
import type { SaveOptions, SaveResult } from './save-options.js'

/** All that a save will do. Making it writes nothing to the root, so a dry run is the plan alone. */
export interface SavePlan {
  /** Undefined if nothing is new. */
  drafted: Drafted | undefined
  spent: Set<string>
  choice: Choice
  report: Pick<
    SaveResult,
    'session' | 'turns' | 'hasPassedOver' | 'redactions' | 'decisions' | 'files' | 'changedFiles' | 'suggest'
  >
}

export async function planSave(
  context: Context,
  session: SessionState,
  source: Source,
  attachments: FileToAttach[],
  options: SaveOptions,
): Promise<SavePlan> {
  const { transcript, given } = source
  const spent = transcript ? await spentTurns(context, session) : new Set<string>()
  const choice = transcript
    ? chooseTurns(transcript.utterances, spent, source.isBeforeJoin, options)
    : { turns: options.skip ? [] : given.turns.slice(-(options.last ?? 0)), taken: [], passedOver: [] }
  const redaction = await redactionFor(context, {
    fenced: transcript?.fenced,
    hasReadTranscript: source.isCurrent,
    isDryRun: options.dryRun,
  })
  if (given.files.length > 0)
    context.warn('A "## Files" list attaches nothing, and was left out. Use --file.')
  const material = {
    ...choice,
    gist: options.gist,
    decisions: [...given.decisions, ...(options.decisions ?? [])],
    deadEnds: [...given.deadEnds, ...(options.deadEnds ?? [])],
    questions: [...given.questions, ...(options.questions ?? [])],
    attachments,
  }
  const drafted = withoutRepeats(await draftBlock(context, session, material, redaction), session)

  const decisions = drafted?.draft.decisions.map(parseDecisionLine) ?? []
  for (const { supersedes } of decisions) {
    if (supersedes !== null && ![...session.decisions, ...decisions].some(({ id }) => id === supersedes))
      context.warn(`No decision of this session has the id ${supersedes}, so none was superseded.`)
  }
  const report = {
    session: session.id,
    turns: choice.turns.length,
    hasPassedOver: choice.passedOver.length > 0,
    redactions: redaction.counts(),
    decisions: decisions.map(({ id, text }) => ({ id, text })),
    files: drafted?.stored.map(({ path }) => path) ?? [],
    changedFiles: changedFiles(context, source, choice).filter(
      (path) => !attachments.some(({ name }) => name === path),
    ),
    suggest: drafted ? suggestionFor(session) : [],
  }
  return { drafted, spent, choice, report }
}

function changedFiles({ cwd }: Context, { transcript }: Source, choice: Choice): string[] {
  const taken = new Set(choice.taken)
  const files = transcript?.files.filter(({ utterance }) => taken.has(turnKey(utterance))) ?? []
  return files.map(({ path }) => projectPath(cwd, path) ?? path)
}

/** Counts the block that is about to be saved. */
function suggestionFor({ blocks }: SessionState): SaveResult['suggest'] {
  const uncovered = blocks.filter(({ coverage }) => coverage === 'uncovered').length + 1
  return [
    ...(uncovered > 5 ? (['compress'] as const) : []),
    ...(blocks.length + 1 > 10 ? (['close'] as const) : []),
  ]
}
