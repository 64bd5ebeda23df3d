import { fileURLToPath } from 'node:url'
import type { InstallFlags } from './install/hook-entries.js'
import { type InstallResult, installBundle } from './install/install.js'

export { type UninstallResult, uninstall } from './install/uninstall.js'
export { clearPending } from './watch/clear-pending.js'
export type { WatchEvent } from './watch/events.js'
export { type StopResult, stopWatching } from './watch/instance.js'
export type { ProfileChoice, WatchOptions } from './watch/options.js'
export { type WakeOnceResult, wakeOnce } from './watch/wake-once.js'
export { type DaemonOptions, watch } from './watch/watch.js'
export type { InstallFlags, InstallResult }

/** Adds the hooks to Claude Code's settings. The skills and the MCP server come with `collab install`. */
export function install(flags: InstallFlags = {}): InstallResult {
  return installBundle({ ...flags, bundle: fileURLToPath(new URL('bundle', import.meta.url)) })
}
