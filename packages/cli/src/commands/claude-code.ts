import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { ConfigOptions } from '@collab-blocks/client'
import type { Command } from 'commander'
import { action } from '../terminal/action.js'
import { CLI_VERSION } from './version.js'

/** The bundle that is running: all of its chunks are in one folder. */
const bundleFolder = (): string => dirname(fileURLToPath(import.meta.url))

export function addClaudeCodeCommands(program: Command): void {
  addInstallCommands(program)
  addHealthCommands(program)
  addConfigCommand(program)

  program
    .command('session')
    .description('Show the latest Claude Code conversation here')
    .option('--all', 'the latest of every project that had one in the last 7 days')
    .action(
      action<{ all?: boolean }>(async ({ flags: { all } }) => {
        const { conversations, describeConversations } = await import(
          '@collab-blocks/hooks/internal/conversations'
        )
        const data = conversations({ all })
        return { data, text: describeConversations(data, { all }) }
      }),
    )

  program
    .command('mcp')
    .description('Run the MCP server on stdio')
    .action(
      action(async ({ flags }) => {
        const { serveMcp } = await import('../mcp/serve-mcp.js')
        await serveMcp({ profile: flags.profile, version: CLI_VERSION })
        return undefined
      }),
    )
}

function addInstallCommands(program: Command): void {
  program
    .command('install')
    .description('Add /collab, the hooks and the MCP server to Claude Code')
    .option('--force', 'also drop your edits to our entries and skills')
    .option('--force-clean', 'as --force, and remove hooks that look like ours but lack our marker')
    .action(
      action<{ force?: boolean; forceClean?: boolean }>(async ({ flags: { force, forceClean } }) => {
        const { describeInstall, installBundle } = await import('@collab-blocks/hooks/internal/install')
        const data = installBundle({ bundle: bundleFolder(), force, forceClean })
        return { data, text: describeInstall(data) }
      }),
    )

  program
    .command('uninstall')
    .description('Remove them, and keep your name, settings and root')
    .action(
      action(async () => {
        const { describeUninstall, uninstall } = await import('@collab-blocks/hooks/internal/install')
        const data = uninstall()
        return { data, text: describeUninstall(data) }
      }),
    )
}

function addHealthCommands(program: Command): void {
  program
    .command('doctor')
    .description('Check the set-up, and say how to fix what is wrong')
    .action(
      action(async ({ flags }) => {
        const { describeDiagnosis, doctor, healthContext } = await import(
          '@collab-blocks/hooks/internal/health'
        )
        const data = await doctor(healthContext(bundleFolder(), flags.profile))
        if (!data.ok) process.exitCode = 1
        return { data, text: describeDiagnosis(data) }
      }),
    )

  program
    .command('status')
    .description("Show this machine's state, without touching the root")
    .action(
      action(async ({ flags }) => {
        const { healthContext, status } = await import('@collab-blocks/hooks/internal/health')
        return status(healthContext(bundleFolder(), flags.profile))
      }),
    )
}

function addConfigCommand(program: Command): void {
  const run = (optionsOf: (args: string[]) => ConfigOptions, view: 'table' | 'value' | 'path') =>
    action(async ({ args, collab }) => {
      const { configText } = await import('../text/config-text.js')
      const data = await collab.config(optionsOf(args))
      return { data, text: configText(data, view) }
    })

  const config = program.command('config').description('Show or change the saved settings')
  config.action(run(() => ({}), 'table'))
  config
    .command('get <name>')
    .description('Print the value that applies')
    .action(run(([get]) => ({ get }), 'value'))
  config
    .command('set <name> <value>')
    .description('Check a value, and save it')
    .action(run(([name = '', value]) => ({ set: { [name]: value } }), 'table'))
  config
    .command('unset <name>')
    .description('Go back to the default')
    .action(run((unset) => ({ unset }), 'table'))
  config
    .command('reset')
    .description('Go back to the default for every setting')
    .action(run(() => ({ reset: true }), 'table'))
  config
    .command('path')
    .description('Print where they are saved')
    .action(run(() => ({}), 'path'))
}
