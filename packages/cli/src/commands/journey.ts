import { CollabError, type Material, type Recorded, type TwoSteps } from '@collab-blocks/client'
import { slugOf } from '@collab-blocks/core/internal/names'
import { type Command, Option } from 'commander'
import {
  materialText,
  type ProseCommand,
  recordedText,
  standingSummaryText,
} from '../journey/journey-text.js'
import { action, type Call, type Output } from '../terminal/action.js'
import { collect, readInput, wholeNumber } from '../terminal/arguments.js'

interface ProseFlags {
  write?: string
  ticket?: string
  resolves?: string[]
  budget?: number
  draft?: true
  with?: 'claude'
}

export function addJourneyCommands(program: Command): void {
  const sessionCommands = {
    compress: 'Summarise the blocks saved since the last summary',
    close: 'Write the final summary, and close the session',
  }
  for (const command of ['compress', 'close'] as const) {
    withSteps(program.command(command).description(sessionCommands[command]))
      .option('--resolves <id>', 'an open question that the text settles; may be repeated', collect)
      .action(action<ProseFlags>((call) => run(command, call, { session: call.flags.session })))
  }
  withSteps(
    program.command('reflect [workspace]').description('Find the patterns among closed sessions'),
  ).action(
    action<ProseFlags>((call) =>
      run('reflect', call, { workspace: call.args[0] ?? call.flags.session?.split('/')[0] }),
    ),
  )

  program
    .command('summary')
    .description("Show a session's summary, or a workspace's patterns, in full")
    .option('--final', 'fail unless the session is closed')
    .option('--patterns', "the workspace's patterns")
    .option('--workspace <name>', "for --patterns; default: the session's")
    .action(
      action<{ final?: true; patterns?: true; workspace?: string }>(async ({ collab, flags }) => {
        const { session, final, patterns, workspace } = flags
        const data = await collab.summary({ session, final, patterns, workspace })
        return { data, text: standingSummaryText(data) }
      }),
    )
}

function withSteps(command: Command): Command {
  return command
    .option(
      '--write <file or ->',
      'check this text and record it; without it, print the material and a ticket',
    )
    .option('--ticket <ticket>', 'the material that the text is from; without --write, print that again')
    .option('--budget <tokens>', 'how much to hand out in one round (default: 20000)', wholeNumber)
    .option('--draft', 'record an extract that code puts together, with no model')
    .addOption(
      new Option('--with <model>', 'do both steps through `claude -p`')
        .choices(['claude'])
        .conflicts(['write', 'ticket', 'draft']),
    )
}

async function run(command: ProseCommand, call: Call<ProseFlags>, subject: object): Promise<Output> {
  const { collab, flags, options } = call
  const { ticket, budget, draft, resolves } = flags
  const method = collab[command] as TwoSteps<object>
  const settling = resolves && { resolves }
  if (flags.with) {
    if (resolves) await refuseUnknownQuestions(call, resolves)
    const { withClaude } = await import('../journey/with-claude.js')
    const data = await withClaude({
      handOut: () => method({ ...subject, budget }),
      handIn: (write, ticket, isLast) => method({ ...subject, write, ticket, ...(isLast && settling) }),
      progress: options.onProgress ?? (() => {}),
    })
    if ('ticket' in data) return { data, text: materialText(command, data) }
    return { data, text: `${recordedText(command, data)}\nClaude's work cost $${data.costUsd.toFixed(2)}.` }
  }

  const write = flags.write === undefined ? undefined : await readInput(flags.write)
  const given = { ...subject, ticket, budget, draft, write, ...settling }
  const data = (await method(given)) as Material | Recorded
  if (!('ticket' in data)) return { data, text: recordedText(command, data) }
  // A ticket belongs to its profile. Its later pages must be of this very material, whatever arrives meanwhile.
  const profile = flags.profile === undefined ? '' : ` --profile ${slugOf(flags.profile)}`
  return { data, text: materialText(command, data, profile), pageFlags: `--ticket ${data.ticket}` }
}

/** Found out ahead of the run, since no attempt of the model's could correct it, and each is paid for. */
async function refuseUnknownQuestions({ collab, flags }: Call<ProseFlags>, ids: string[]): Promise<void> {
  const { openQuestions } = await collab.questions({ session: flags.session })
  const unknown = ids.find((typed) => !openQuestions.some(({ id }) => id === typed.toLowerCase()))
  if (unknown === undefined) return
  throw new CollabError(
    'not-found',
    `No open question has the id "${unknown}".`,
    'collab questions lists them.',
  )
}
