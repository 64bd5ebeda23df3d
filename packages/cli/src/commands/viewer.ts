import { counted } from '@collab-blocks/core/internal/text'
import type { ExportResult } from '@collab-blocks/viewer'
import { type Command, InvalidArgumentError } from 'commander'
import { action, print, warn } from '../terminal/action.js'
import { describeRedactions, lines } from '../text/receipt.js'

export function addViewerCommands(program: Command): void {
  program
    .command('view')
    .description('Follow the sessions and messages in a browser, read-only')
    .option('--port <n>', 'default: 4747, or any that is free', portNumber)
    .option('--no-open', 'on a terminal, do not open the browser')
    .action(
      action<{ port?: number; open: boolean }>(async ({ flags, options, isInteractive }) => {
        const { startViewer } = await import('@collab-blocks/viewer')
        const { url, port } = await startViewer({ ...options, port: flags.port, session: flags.session })
        print(
          { data: { url, port }, text: `${url}\nOnly this machine can open it. Stop with Ctrl-C.` },
          flags,
        )
        if (isInteractive && flags.open) await openBrowser(url)
        return undefined
      }),
    )

  program
    .command('export <dir>')
    .description('Write a session or a workspace as a web page that opens with no server')
    .option('--workspace <name>', 'all its sessions, its patterns and its graph')
    .option('--blocks', 'include the raw conversations')
    .action(
      action<{ workspace?: string; blocks?: true }>(async ({ args: [dir = ''], flags, options }) => {
        const { exportViewer } = await import('@collab-blocks/viewer')
        const { session, workspace, blocks } = flags
        const data = await exportViewer({ ...options, dir, session, workspace, blocks })
        return { data, text: exportText(data, flags) }
      }),
    )
}

function portNumber(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) < 2 ** 16) return Number(typed)
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.')
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open')
  await open(url).catch(() => warn(['No browser could be started. Open the address yourself.']))
}

function exportText(result: ExportResult, flags: { workspace?: string; blocks?: true }): string {
  const { path, workspace, sessions, blocks, redactions } = result
  const what = flags.workspace ? `${workspace} (${counted(sessions.length, 'session')})` : sessions[0]
  return lines(
    `Exported ${what}. Open ${path}`,
    flags.blocks
      ? `It holds ${counted(blocks, 'raw block')}: whoever gets the folder can read those conversations.`
      : 'It holds summaries, gists, decisions, dead ends and questions. --blocks adds the raw conversations.',
    describeRedactions(redactions),
  )
}
