export type HookEvent =
  'SessionStart' | 'UserPromptSubmit' | 'PreToolUse' | 'PostToolUse' | 'Stop' | 'SessionEnd'

export interface HookRow {
  event: HookEvent
  /** The tools that it runs for. */
  matcher?: string
  /** A permission rule that narrows it further. The host checks it, which saves starting Node. */
  if?: string
}

export const MCP_SERVER = 'collab-blocks'
/** The start of our MCP tools' names, as a pattern: the host adds the plugin's name when they come from there. */
export const MCP_TOOL_PREFIX = `mcp__(?:plugin_collab_)?${MCP_SERVER}__`

export const EDITS = 'Write|Edit|MultiEdit|NotebookEdit'

/** Every hook. The installer, the plugin, the bundler and `doctor` all read this one table. */
export const HOOKS: readonly HookRow[] = [
  { event: 'SessionStart' },
  { event: 'UserPromptSubmit' },
  { event: 'PreToolUse', matcher: 'Bash', if: 'Bash(collab *)' },
  { event: 'PreToolUse', matcher: `^(${EDITS}|${MCP_TOOL_PREFIX}.*)$` },
  { event: 'PostToolUse', matcher: `${EDITS}|Bash` },
  { event: 'Stop' },
  { event: 'SessionEnd' },
]

/** The last argument of each hook that `install` writes. It tells our entries from everyone else's. */
export const INSTALLED_MARKER = '--managed-by=collab-blocks'
/** The last argument of each hook of the plugin. */
export const PLUGIN_MARKER = '--from-plugin'

/** The bundle that handles an event: `session-start.cjs`. */
export function scriptOf(event: HookEvent): string {
  return `${event.replace(/\B[A-Z]/g, '-$&').toLowerCase()}.cjs`
}
