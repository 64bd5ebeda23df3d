export { foldRoot, type RootState } from './fold-root.js'
export { foldWorkspace, type WorkspacePlace, type WorkspaceState } from './fold-workspace.js'
