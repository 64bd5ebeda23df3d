// Loading this folder loads remark, so import it with `await import()`, and only for a text that holds `[[`.
export { findWikilinks, type Wikilink } from './find-wikilinks.js'
export { classifyTarget, type LinkTarget } from './link-target.js'
export { sectionPreview } from './sections.js'
