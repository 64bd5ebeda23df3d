import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CollabError, fileFailure } from '@collab-blocks/core/internal/errors'
import { MCP_SERVER, scriptOf } from '../events/hook-table.js'
import { recordSource } from '../updates/install-source.js'
import { isCopyOf, replaceFolder } from './folder-copy.js'
import { compareHooks, type InstallFlags, settingsSchema, withHooks, withoutHooks } from './hook-entries.js'
import { backupOf, type HostFile, readHostFile, updateHostFile } from './host-file.js'
import { type HostPaths, hostPaths } from './host-paths.js'
import { hostStateSchema, mcpState, withMcpServer, withoutMcpServer } from './mcp-entry.js'
import { installSkill, skillNames } from './skills.js'

export interface InstallOptions extends InstallFlags {
  /** The folder to install: the CLI's bundle, or this package's, which has the hooks alone. */
  bundle: string
}

export interface InstallResult {
  /** Claude Code's folder. */
  folder: string
  /** What was written or removed: `code`, `hooks`, `skill collab`, `MCP server`. Empty if all was as it should be. */
  changed: string[]
  backups: string[]
  warnings: string[]
}

export const isCliBundle = (bundle: string): boolean => existsSync(join(bundle, 'collab.js'))

/**
 * The host runs a copy of the bundle, since the original may be in npx's cache or under a version of Node that
 * is later removed. Both of the host's files are read first, so a broken one stops the install before any change.
 */
export function installBundle({ bundle, ...flags }: InstallOptions): InstallResult {
  const paths = hostPaths()
  const force = flags.force || flags.forceClean
  const settings = readHostFile(paths.settings, settingsSchema)
  const state = isCliBundle(bundle) ? readHostFile(paths.state, hostStateSchema) : undefined
  const result: InstallResult = { folder: paths.folder, changed: [], backups: [], warnings: [] }
  const update = (
    what: string,
    file: HostFile,
    text: string,
    withoutOurs: (text: string) => string,
  ): void => {
    if (!updateHostFile(file, text, withoutOurs)) return
    result.changed.push(what)
    if (existsSync(backupOf(file.path))) result.backups.push(backupOf(file.path))
  }

  try {
    if (copyCode(bundle, paths)) result.changed.push('code')
    const hooks = withHooks(settings.text, paths.hooks, flags)
    update('hooks', settings, hooks, withoutHooks)
    for (const command of compareHooks(hooks, paths.hooks).lookalikes) {
      result.warnings.push(
        `A hook looks like ours but lacks our marker (--force-clean removes it): ${command}`,
      )
    }
    if (state) {
      installSkills(join(bundle, 'skills'), paths.skills, force, result)
      const server = withMcpServer(state.text, paths.cli, force)
      update('MCP server', state, server, (text) => withoutMcpServer(text, paths.cli))
      if (mcpState(server, paths.cli) === 'theirs') {
        result.warnings.push(`Your own MCP server named ${MCP_SERVER} was kept in place of ours.`)
      }
    }
  } catch (error) {
    throw fileFailure(`install into ${paths.folder}`, error)
  }
  return result
}

function copyCode(bundle: string, paths: HostPaths): boolean {
  const hasCli = isCliBundle(bundle)
  if (!existsSync(join(bundle, hasCli ? 'hooks' : '', scriptOf('SessionStart')))) {
    throw new CollabError('not-found', `${bundle} holds no hooks.`, 'Build or install the package again.')
  }
  const target = hasCli ? paths.app : paths.hooks
  if (isCopyOf(bundle, target)) return false
  replaceFolder(bundle, target)
  recordSource(bundle, paths.hooks)
  return true
}

function installSkills(from: string, to: string, force: boolean | undefined, result: InstallResult): void {
  for (const name of skillNames(from)) {
    const target = join(to, name)
    const was = installSkill(join(from, name), target, force)
    if (was === 'theirs') {
      result.warnings.push(
        `${target} is your own skill, and was kept. To get ours, move it and install again.`,
      )
    } else if (was === 'edited' && !force) {
      result.warnings.push(`${target} has your edits, and was kept. --force replaces it.`)
    } else if (was !== 'current') {
      result.changed.push(`skill ${name}`)
    }
  }
}
