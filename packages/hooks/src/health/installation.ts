import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { HOOKS, scriptOf } from '../events/hook-table.js'
import { compareHooks, settingsSchema } from '../install/hook-entries.js'
import { readHostFile } from '../install/host-file.js'
import { hostPaths } from '../install/host-paths.js'

export interface Installation {
  /** Whose hooks do the work. */
  by: 'install' | 'plugin' | 'none'
  hasPlugin: boolean
  /** An install that lacks an entry or a file, or has an entry too many. */
  isBroken: boolean
  areHooksOff: boolean
  lookalikes: string[]
}

export function installation(bundle: string): Installation {
  const paths = hostPaths()
  const { text } = readHostFile(paths.settings, settingsSchema)
  const { enabledPlugins = {}, disableAllHooks } = settingsSchema.parse(JSON.parse(text))
  const { missing, stale, current, lookalikes } = compareHooks(text, paths.hooks)
  const hasPlugin =
    enabledPlugins['collab@collab-blocks'] === true || existsSync(join(bundle, '../.claude-plugin'))
  const isInstalled = current.length + stale.length > 0
  const hasCode = HOOKS.every(({ event }) => existsSync(join(paths.hooks, scriptOf(event))))
  return {
    by: isInstalled ? 'install' : hasPlugin ? 'plugin' : 'none',
    hasPlugin,
    isBroken: isInstalled && (missing.length + stale.length > 0 || !hasCode),
    areHooksOff: disableAllHooks === true,
    lookalikes,
  }
}
