import type { Command } from 'commander'
import { action, warn } from '../terminal/action.js'
import { textOrStdin, wholeNumber } from '../terminal/arguments.js'

interface Flags {
  workspace?: string
  by?: string
  since?: string
  limit?: number
  budget?: number
  offset?: number
}

const texts = (): Promise<typeof import('../text/catchup-text.js')> => import('../text/catchup-text.js')

export function addCatchupCommands(program: Command): void {
  // Commander gives a parent the flags that follow its subcommand too, so they are declared once.
  const catchup = program
    .command('catchup')
    .description('Search what was said or, with no question, list what is new since your last save')
    .argument('[question...]', '- reads stdin')
    .option('--workspace <name>', 'all of its sessions, with no join')
    .option('--by <name>', 'only what this person wrote, or "me"')
    .option('--since <date>', '2026-03-14, today, yesterday, or an age such as 12h, 3d or 2w')
    .option('--limit <n>', 'default: 10 for a question, and otherwise what fits the budget', wholeNumber)
    .option('--budget <tokens>', 'default: 2000', wholeNumber)
    .option('--offset <n>', 'pass over this many hits', (typed) => (typed === '0' ? 0 : wholeNumber(typed)))
    .action(
      action<Flags>(async ({ args, flags, collab }) => {
        const { session, workspace, by, since, limit, budget, offset } = flags
        const question = await textOrStdin(args.join(' '))
        const data = await collab.catchup({
          question,
          session,
          workspace,
          by,
          since,
          limit,
          budget,
          offset,
          remember: false,
        })
        return { data, text: (await texts()).hitsText(data, question) }
      }),
    )

  catchup
    .command('timeline')
    .description('Show gists, decisions and questions in order, around a block or up to the newest')
    .argument('[block id]')
    .action(
      action<Flags>(async ({ args: [around], flags, collab }) => {
        const { session, workspace, by, since, limit, budget } = flags
        warnOfUnused(flags, 'timeline', ['offset'])
        const data = await collab.catchupTimeline({ around, session, workspace, by, since, limit, budget })
        return { data, text: (await texts()).timelineText(data) }
      }),
    )

  catchup
    .command('get')
    .description('Show whole blocks, or the summary, patterns or answer that a hit names')
    .argument('<id...>')
    .action(
      action<Flags>(async ({ args: ids, flags, collab }) => {
        warnOfUnused(flags, 'get', ['by', 'since', 'limit', 'budget', 'offset'])
        const data = await collab.catchupGet({ ids, session: flags.session, workspace: flags.workspace })
        return { data, text: (await texts()).wholeText(data) }
      }),
    )
}

function warnOfUnused(flags: Flags, subcommand: string, unused: readonly (keyof Flags)[]): void {
  warn(
    unused
      .filter((name) => name in flags)
      .map((name) => `--${name} does not apply to catchup ${subcommand}.`),
  )
}
