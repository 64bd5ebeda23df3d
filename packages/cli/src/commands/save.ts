import type { SaveOptions } from '@collab-blocks/client'
import { CollabError } from '@collab-blocks/core'
import { type Command, Option } from 'commander'
import { action, type Call } from '../terminal/action.js'
import { collect, readInput, wholeNumber } from '../terminal/arguments.js'
import { parseNotes } from '../terminal/save-notes.js'
import { describeSave } from '../text/save.js'

interface SaveFlags {
  transcript?: string
  stdin?: boolean
  gist?: string
  decision?: string[]
  deadEnd?: string[]
  question?: string[]
  notes?: string
  file?: string[]
  fromStart?: boolean
  fromJoin?: boolean
  last?: number
  skip?: boolean
  force?: boolean
  dryRun?: boolean
}

export function addSaveCommand(program: Command): void {
  program
    .command('save')
    .description('Share the turns of this conversation that are not yet saved')
    .option('--transcript <file>', 'a Claude Code, Codex CLI or Gemini CLI transcript')
    .addOption(
      new Option('--stdin', 'read "## Human" / "## Claude" markdown, or a plain note').conflicts(
        'transcript',
      ),
    )
    .option('--gist <text>', 'one line on what was found or settled')
    .option('--decision <text>', 'may end in "supersedes: <id>"; repeatable', collect)
    .option('--dead-end <text>', 'what was tried, and why it was dropped; repeatable', collect)
    .option(
      '--question <text>',
      'may end in "NEED <name>", "owner: <name>", "!high" or "!low"; repeatable',
      collect,
    )
    .option(
      '--notes <file>',
      'the same, as lines that start with gist:, decision:, dead-end: or question:; - reads stdin',
    )
    .option('--file <path>', 'attach a file, redacted; repeatable', collect)
    .addOption(
      new Option('--from-start', 'share talk from before the join too').conflicts([
        'fromJoin',
        'last',
        'skip',
      ]),
    )
    .addOption(
      new Option('--from-join', 'keep talk from before the join unshared').conflicts(['last', 'skip']),
    )
    .addOption(new Option('--last <n>', 'share only the last turns').argParser(wholeNumber).conflicts('skip'))
    .option('--skip', 'share none of the unsaved turns, now or later')
    .option('--force', 'attach a binary file, or one past 10 MB')
    .option('--dry-run', 'print exactly what would go, and write nothing')
    .action(
      action<SaveFlags>(async (call) => {
        const options = await optionsOf(call)
        const data = await call.collab.save(options).catch(async (error) => {
          if (!(call.isInteractive && error instanceof CollabError && error.code === 'needs-choice'))
            throw error
          const { askChoice } = await import('../terminal/prompts.js')
          const choices = { join: 'Keep it unshared, for good', start: 'Share it too' }
          return call.collab.save({
            ...options,
            from: await askChoice('There is talk from before the join.', choices),
          })
        })
        return { data, text: describeSave(data) }
      }),
    )
}

async function optionsOf({ flags }: Call<SaveFlags>): Promise<SaveOptions> {
  const { session, transcript, last, skip, force, dryRun } = flags
  if (flags.stdin && flags.notes === '-')
    throw new CollabError(
      'invalid-input',
      '--stdin and --notes - both read stdin.',
      'Give the notes as flags, or in a file.',
    )
  const notes = parseNotes(flags.notes === undefined ? '' : await readInput(flags.notes))
  return {
    ...{ session, transcript, last, skip, force, dryRun },
    markdown: flags.stdin ? await readInput('-') : undefined,
    gist: flags.gist ?? (notes.gist.join(' ') || undefined),
    decisions: [...notes.decision, ...(flags.decision ?? [])],
    deadEnds: [...notes.deadEnd, ...(flags.deadEnd ?? [])],
    questions: [...notes.question, ...(flags.question ?? [])],
    files: flags.file,
    from: flags.fromStart ? 'start' : flags.fromJoin ? 'join' : undefined,
  }
}
