import type { Command } from 'commander'
import type { HostFlags } from '../messages/host-hub.js'
import type { Quoting } from '../messages/message-text.js'
import { action } from '../terminal/action.js'
import { textOrStdin, wholeNumber } from '../terminal/arguments.js'

const wording = (): Promise<typeof import('../messages/message-text.js')> =>
  import('../messages/message-text.js')

/** Whatever is not a terminal may be a model. */
async function quoting(): Promise<Quoting> {
  const { FOR_PERSON, FOR_MODEL } = await wording()
  return process.stdout.isTTY ? FOR_PERSON : FOR_MODEL
}

export function addMessageCommands(program: Command): void {
  program
    .command('send')
    .description('Send a message to everyone on the channel')
    .argument('<text...>', 'may start with STATUS:, DONE:, QUESTION:, HEADS-UP: or CONFLICT:; - reads stdin')
    .option('--to <name>', 'address one person; everyone can still read it')
    .action(
      action<{ to?: string }>(async ({ args, flags, collab }) => {
        const data = await collab.send({ text: await textOrStdin(args.join(' ')), to: flags.to })
        return { data, text: (await wording()).describeSent(data) }
      }),
    )

  program
    .command('read')
    .description('Show the latest messages')
    .option('--limit <n>', 'how many (default: 20)', wholeNumber)
    .option('--follow', 'go on with each new one; with --json, one a line')
    .action(
      action<{ limit?: number; follow?: boolean }>(async ({ flags, collab }) => {
        if (flags.follow) {
          const { followMessages } = await import('../messages/follow-messages.js')
          return void (await followMessages(collab, flags, await quoting()))
        }
        const data = await collab.read({ limit: flags.limit })
        return { data, text: (await wording()).describeMessages(data, await quoting()) }
      }),
    )

  program
    .command('peers')
    .description('Show who is here, with their last status and their claims')
    .action(
      action(async ({ collab }) => {
        const data = await collab.peers()
        return { data, text: (await wording()).describePeers(data, await quoting()) }
      }),
    )

  program
    .command('claim')
    .description('Tell the team which paths you are about to change')
    .argument('<glob...>', 'quoted, and relative to this directory')
    .option('--for <time>', 'as in 90s, 2h or 1h30m, up to a day (default: 30m)')
    .action(
      action<{ for?: string }>(async ({ args, flags, collab }) => {
        const data = await collab.claim({ globs: args, for: flags.for })
        return { data, text: (await wording()).describeClaim(data, await quoting()) }
      }),
    )

  program
    .command('release')
    .description('End your claims')
    .argument('[glob...]', 'default: all of yours in this project')
    .action(
      action(async ({ args, collab }) => {
        const data = await collab.release({ globs: args })
        return { data, text: (await wording()).describeRelease(data) }
      }),
    )

  program
    .command('host')
    .description('Run a hub that delivers messages at once, and print its URL')
    .option('--port <n>', '0 takes any free one (default: 8080)', (typed) =>
      typed === '0' ? 0 : wholeNumber(typed),
    )
    .option('--lan', 'let other machines connect')
    .option('--new-token', 'lock out everyone who has the old URL')
    .option('--tls-cert <file>', 'serve wss:// with this PEM certificate')
    .option('--tls-key <file>', "the certificate's key")
    .option('--hostname <name>', "the host in the URL (default: this machine's address)")
    .option('--dir <path>', 'where to keep the token and history (default: ~/.claude-collab/hub)')
    .option('--keep-days <n>', 'days of history (default: 30)', wholeNumber)
    .option('--keep-messages <n>', 'messages of history (default: 100000)', wholeNumber)
    .option('--rate <n>', 'messages a second from one name (default: 50)', wholeNumber)
    .action(
      action<HostFlags>(async ({ flags }) => {
        const { hostHub } = await import('../messages/host-hub.js')
        return void (await hostHub(flags))
      }),
    )
}
