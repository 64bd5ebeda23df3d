import { Command } from 'commander'
import { addCatchupCommands } from './commands/catchup.js'
import { addClaudeCodeCommands } from './commands/claude-code.js'
import { addGraphCommand } from './commands/graph.js'
import { addJourneyCommands } from './commands/journey.js'
import { addMessageCommands } from './commands/messages.js'
import { addPublishCommand } from './commands/publish.js'
import { addQuestionCommands } from './commands/questions.js'
import { addRetractCommand } from './commands/retract.js'
import { addSaveCommand } from './commands/save.js'
import { addSessionCommands } from './commands/sessions.js'
import { addSetUpCommands } from './commands/set-up.js'
import { addVersionCommand } from './commands/version.js'
import { addViewerCommands } from './commands/viewer.js'
import { addWatchCommands } from './commands/watch.js'
import { parsePage } from './terminal/pages.js'

// Every command is declared on every run, so a file in commands/ imports what does the work with `await import()`.
const GROUPS: Record<string, ((program: Command) => void)[]> = {
  'Setting up:': [addSetUpCommands],
  'Sessions:': [
    addSessionCommands,
    addSaveCommand,
    addCatchupCommands,
    addQuestionCommands,
    addRetractCommand,
  ],
  'The journey:': [addJourneyCommands, addGraphCommand, addPublishCommand, addViewerCommands],
  'Messages:': [addMessageCommands, addWatchCommands],
  'Claude Code and this machine:': [addClaudeCodeCommands, addVersionCommand],
}

export function createProgram(): Command {
  const program = new Command('collab')
    .description('Save a conversation for your team, and pick up theirs.')
    .option('--json', 'print data and not text')
    .option('--session <workspace/topic>', 'default: the one that this conversation or directory joined')
    .option('--profile <name>', 'default: the one bound to this directory')
    .option('--page <n>', 'which page of a long text, or "all"', parsePage)
    .configureHelp({ showGlobalOptions: true })
    // `reportFailure` prints every error, redacted.
    .configureOutput({ outputError: () => {} })
    .exitOverride()
  for (const [title, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(title)
    for (const add of adders) add(program)
  }
  return program
}
