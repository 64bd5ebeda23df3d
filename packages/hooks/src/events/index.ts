export { hookGroups } from './hook-groups.js'
export { HOOKS, MCP_SERVER, PLUGIN_MARKER, scriptOf } from './hook-table.js'
