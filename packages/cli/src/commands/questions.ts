import type { Command } from 'commander'
import { action } from '../terminal/action.js'
import { textOrStdin } from '../terminal/arguments.js'

const texts = (): Promise<typeof import('../text/questions.js')> => import('../text/questions.js')

export function addQuestionCommands(program: Command): void {
  program
    .command('questions')
    .description('List the open questions, by impact')
    .option('--for <name>', 'only those that wait on this person, or on "me"')
    .action(
      action<{ for?: string }>(async ({ flags, collab }) => {
        const data = await collab.questions({ session: flags.session, for: flags.for })
        return { data, text: (await texts()).describeQuestions(data) }
      }),
    )

  program
    .command('ask')
    .description('Raise a question')
    .argument('<text...>', 'may end in "!high" or "!low"; - reads stdin')
    .option('--to <name>', 'the person on whom it is blocked')
    .action(
      action<{ to?: string }>(async ({ args, flags: { session, to }, collab }) => {
        const data = await collab.ask({ session, to, text: await textOrStdin(args.join(' ')) })
        return { data, text: (await texts()).describeAsk(data) }
      }),
    )

  program
    .command('resolve')
    .description('Close a question')
    .argument('<id>')
    .argument('[answer...]', '- reads stdin')
    .option('--for <name>', 'who gave the answer, if it was someone else')
    .action(
      action<{ for?: string }>(async ({ args: [id = '', ...words], flags, collab }) => {
        const answer = await textOrStdin(words.join(' '))
        const data = await collab.resolve({ session: flags.session, id, answer, for: flags.for })
        return { data, text: (await texts()).describeResolve(data) }
      }),
    )
}
