import type { Command } from 'commander'
import { graphMermaid } from '../graph/graph-mermaid.js'
import { graphText } from '../graph/graph-text.js'
import { action } from '../terminal/action.js'

export function addGraphCommand(program: Command): void {
  program
    .command('graph [workspace]')
    .description('Show the links between sessions: backlinks, broken links and cycles')
    .option('--mermaid', 'as a Mermaid flowchart')
    .action(
      action<{ mermaid?: true }>(async ({ collab, args, flags }) => {
        const data = await collab.graph({ workspace: args[0] ?? flags.session?.split('/')[0] })
        return { data, text: flags.mermaid ? graphMermaid(data) : graphText(data) }
      }),
    )
}
