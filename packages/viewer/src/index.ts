export { type ExportOptions, type ExportResult, exportViewer } from './export/export-viewer.js'
export { startViewer, type Viewer, type ViewerOptions } from './server/start-viewer.js'
