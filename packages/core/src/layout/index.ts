export {
  FILES_FOLDER,
  fileNameOf,
  folderOf,
  isAttachmentPath,
  LOG_FOLDER,
  parseSessionPath,
  rootPath,
  type SessionPlace,
  sessionLabel,
  sessionPlace,
  sessionsAmong,
} from './paths.js'
export { parseViewName, VIEW_FILES, type ViewKind } from './view-names.js'
