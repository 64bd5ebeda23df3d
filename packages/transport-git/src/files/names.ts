// What macOS skips when it compares names, so that `.g\u200cit` is `.git` there.
const IGNORED_BY_HFS = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g
const GIT_FOLDER = /^(\.git|git~1)[. ]*(:|$)/i
const NOT_ONE_NAME = /^\.{0,2}$|[/\\\ufffd]/
const ILLEGAL_ON_WINDOWS = /[<>:"|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu

/** Whether some file system takes this name to mean `.git`. */
export function isGitFolderName(name: string): boolean {
  return GIT_FOLDER.test(name.replace(IGNORED_BY_HFS, ''))
}

/** Whether a file or folder of this name may pass between the clone and its history. */
export function isSafeName(name: string): boolean {
  if (NOT_ONE_NAME.test(name) || isGitFolderName(name) || Buffer.byteLength(name) > 255) return false
  return process.platform !== 'win32' || !ILLEGAL_ON_WINDOWS.test(name)
}
