import { existsSync, lstatSync, readdirSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileFailure } from '@collab-blocks/core/internal/errors'
import { removeFolder } from './folder-copy.js'
import { settingsSchema, withoutHooks } from './hook-entries.js'
import { readHostFile, restoreHostFile } from './host-file.js'
import { hostPaths } from './host-paths.js'
import type { InstallResult } from './install.js'
import { hostStateSchema, withoutMcpServer } from './mcp-entry.js'
import { removeSkills } from './skills.js'

export type UninstallResult = Omit<InstallResult, 'backups'>

/** Removes all that an install added to Claude Code. The identity, the root and `~/.claude-collab` stay. */
export function uninstall(): UninstallResult {
  const paths = hostPaths()
  const settings = readHostFile(paths.settings, settingsSchema)
  const state = readHostFile(paths.state, hostStateSchema)
  const changed: string[] = []
  try {
    if (restoreHostFile(settings, withoutHooks)) changed.push('hooks')
    const { removed, edited } = removeSkills(paths.skills)
    changed.push(...removed.map((name) => `skill ${name}`))
    if (restoreHostFile(state, (text) => withoutMcpServer(text, paths.cli))) changed.push('MCP server')
    if (existsSync(paths.app)) changed.push('code')
    removeFolder(paths.app)
    if (changed.length > 0) for (const folder of [paths.skills, paths.folder]) removeIfEmpty(folder)
    const warnings = edited.map((name) => `${join(paths.skills, name)} has your edits, and was kept.`)
    return { folder: paths.folder, changed, warnings }
  } catch (error) {
    throw fileFailure(`uninstall from ${paths.folder}`, error)
  }
}

function removeIfEmpty(folder: string): void {
  const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()
  if (isFolder && readdirSync(folder).length === 0) rmdirSync(folder)
}
