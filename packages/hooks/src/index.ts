import { fileURLToPath } from 'node:url'
import type { InstallFlags } from './install/hook-entries.js'
import { type InstallResult, installBundle } from './install/install.js'

export { type UninstallResult, uninstall } from './install/uninstall.js'
export type { InstallFlags, InstallResult }

/** Adds the hooks to Claude Code's settings. The skills and the MCP server come with `collab install`. */
export function install(flags: InstallFlags = {}): InstallResult {
  return installBundle({ ...flags, bundle: fileURLToPath(new URL('bundle', import.meta.url)) })
}
