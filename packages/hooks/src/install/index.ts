export { describeInstall, describeUninstall } from './describe.js'
export { type InstallResult, installBundle } from './install.js'
export { mcpServer } from './mcp-entry.js'
export { uninstall } from './uninstall.js'
