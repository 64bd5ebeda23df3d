import { CollabError } from '@collab-blocks/core'
import { BYTES_PER_TOKEN } from '@collab-blocks/core/internal/text'
import type { Command } from 'commander'
import { action, type Call } from '../terminal/action.js'
import { textOrStdin, wholeNumber } from '../terminal/arguments.js'
import { PAGE_BYTES } from '../terminal/pages.js'
import { describeHistory, describeList, describeNewSession } from '../text/sessions.js'

export function addSessionCommands(program: Command): void {
  program
    .command('new')
    .description('Start a session, and join it')
    .argument('<workspace>')
    .argument('<topic...>')
    .option('--goal <text>', 'what the session is to settle; - reads stdin')
    .option('--prior <n>', 'the number of the session that this one builds on', wholeNumber)
    .action(
      action<{ goal?: string; prior?: number }>(async (call) => {
        const [workspace = '', ...words] = call.args
        const goal = (await textOrStdin(call.flags.goal)) ?? (await askForGoal(call))
        const data = await call.collab.newSession({
          workspace,
          topic: words.join(' '),
          goal,
          prior: call.flags.prior,
        })
        return { data, text: describeNewSession(data) }
      }),
    )

  program
    .command('list')
    .description('List the sessions, active ones first')
    .argument('[workspace]')
    .action(
      action(async ({ args: [workspace], collab }) => {
        const data = await collab.list({ workspace })
        return { data, text: describeList(data) }
      }),
    )

  program
    .command('join')
    .description('Join a session, and get the brief of its journey')
    .argument('[workspace]')
    .argument('[topic or number...]')
    .option('--budget <tokens>', 'default: 6000', wholeNumber)
    .action(
      action<{ budget?: number }>(async (call) => {
        const data = await call.collab.join({ session: await sessionToJoin(call), budget: call.flags.budget })
        return { data, text: data.brief }
      }),
    )

  program
    .command('leave')
    .description('Take this conversation out of its session')
    .action(
      action(async ({ collab }) => {
        const data = await collab.leave()
        return { data, text: data.session ? `Left ${data.session}.` : 'No session was joined here.' }
      }),
    )

  program
    .command('refresh')
    .description('Send what is queued, pull, and show what is new to this conversation')
    .option('--budget <tokens>', 'default: 2000', wholeNumber)
    .action(
      action<{ budget?: number }>(async ({ flags: { session, budget, page, json }, collab }) => {
        // What it shows counts as seen, so a second page could never be asked for. The next refresh is that page.
        const most = page === 'all' || json ? Number.POSITIVE_INFINITY : PAGE_BYTES / BYTES_PER_TOKEN
        const data = await collab.refresh({ session, budget: budget && Math.min(budget, most) })
        return { data, text: data.text }
      }),
    )

  program
    .command('history')
    .description("List a session's blocks, or show some in full")
    .argument('[which...]', '1-3, a name, or "before compress"')
    .action(
      action(async ({ args, flags, collab }) => {
        const select = args.join(' ') || undefined
        const data = await collab.history({ session: flags.session, select })
        return { data, text: describeHistory(data) }
      }),
    )
}

async function askForGoal({ isInteractive }: Call<object>): Promise<string> {
  if (isInteractive)
    return (await import('../terminal/prompts.js')).askText('What is this session to settle?')
  throw new CollabError('invalid-input', 'A session needs a goal.', 'Add --goal <text>.')
}

async function sessionToJoin({
  args: [workspace, ...words],
  flags,
  collab,
  isInteractive,
}: Call<object>): Promise<string | undefined> {
  if (words.length > 0) return `${workspace}/${words.join(' ')}`
  if (workspace?.includes('/') || (workspace === undefined && (flags.session || !isInteractive)))
    return workspace ?? flags.session

  const { sessions } = await collab.list({ workspace })
  if (isInteractive && sessions.length > 0) {
    const choices = Object.fromEntries(
      sessions.map(({ session, status }) => [session, `${session} (${status})`]),
    )
    return (await import('../terminal/prompts.js')).askChoice('Which session?', choices)
  }
  const some = sessions.slice(0, 10).map(({ session }) => session)
  const remedy =
    some.length > 0
      ? `Join one of: ${some.join(', ')}`
      : 'Start one with: collab new <workspace> <topic> --goal <text>'
  throw new CollabError('invalid-input', 'No session was named.', remedy)
}
