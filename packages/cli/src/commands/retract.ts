import type { Command } from 'commander'
import { action } from '../terminal/action.js'
import { readInput } from '../terminal/arguments.js'

export function addRetractCommand(program: Command): void {
  program
    .command('retract')
    .description('Withdraw your own block, summary or message')
    .argument('<id>', 'as history, summary or read shows it')
    .option('--redact', 'read a secret from stdin, and save the rest again without it')
    .action(
      action<{ redact?: boolean }>(async ({ args: [id = ''], flags, collab, isInteractive }) => {
        const redact = flags.redact ? await readSecret(isInteractive) : undefined
        const data = await collab.retract({ id, session: flags.session, redact })
        return { data, text: (await import('../text/retract.js')).describeRetract(data) }
      }),
    )
}

/** Never from an argument, which a shell's history and the list of processes would keep. */
async function readSecret(isInteractive: boolean): Promise<string> {
  return isInteractive ? (await import('../terminal/prompts.js')).askSecret('The secret') : readInput('-')
}
