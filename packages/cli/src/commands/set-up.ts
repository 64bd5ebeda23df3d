import { CollabError } from '@collab-blocks/core'
import type { Command } from 'commander'
import { action } from '../terminal/action.js'
import { collect } from '../terminal/arguments.js'
import { describeInit } from '../text/set-up.js'

export interface InitFlags {
  drive?: string
  git?: string
  dir?: string
  branch?: string
  transport?: string
  option?: string[]
  force?: boolean
}

export function addSetUpCommands(program: Command): void {
  program
    .command('whoami')
    .description('Show or set your name')
    .argument('[name...]')
    .action(
      action(async ({ args, collab }) => {
        const typed = args.length > 0 ? args.join(' ') : undefined
        const data = await collab.whoami(typed)
        const note = typed === data.name ? '' : ` ("${typed}" as it is written in file names)`
        return { data, text: typed === undefined ? data.name : `You are ${data.name}${note}.` }
      }),
    )

  program
    .command('init')
    .description('Create a workspace, or connect to one that a colleague created')
    .argument('[workspace]')
    .option('--drive <path>', 'a shared folder')
    .option('--git <url>', 'a git repository that is used for nothing else')
    .option('--dir <path>', 'where its clone goes')
    .option('--branch <name>', "default: the remote's default branch")
    .option('--transport <module>', "a third party's transport")
    .option('--option <key=value>', 'an option for that transport; repeatable', collect)
    .option('--force', 'replace the root that is configured')
    .action(
      action<InitFlags>(async (call) => {
        const { workspace, flags } = call.isInteractive
          ? await (await import('../terminal/init-questions.js')).askForInit(call)
          : { workspace: call.args[0], flags: call.flags }
        if (workspace === undefined)
          throw new CollabError('invalid-input', 'No workspace was named.', 'Run: collab init <workspace>')
        const { drive, git, dir, branch, transport, option, force } = flags
        const transportOptions = option && Object.fromEntries(option.map(splitOption))
        const data = await call.collab.init(workspace, {
          drive,
          git,
          dir,
          branch,
          transport,
          transportOptions,
          force,
        })
        return { data, text: describeInit(data) }
      }),
    )
}

function splitOption(option: string): [string, string] {
  const cut = option.indexOf('=')
  if (cut > 0) return [option.slice(0, cut), option.slice(cut + 1)]
  throw new CollabError('invalid-input', 'An --option has no key.', 'Write it as --option key=value.')
}
