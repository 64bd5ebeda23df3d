// This machine's own state. Hooks load it, so it is synchronous, never touches a root, and imports nothing heavy.
export { type Binding, conversationFile, readBinding, removeBinding, writeBinding } from './bindings.js'
export { findTranscript } from './find-transcript.js'
export { readJsonFile, writeJsonFile } from './json-file.js'
export { type MySession, mySessions } from './my-sessions.js'
export { claudeFolder, codeCacheFolder, stateHome } from './places.js'
export { DEFAULT_PROFILE, type Profile, profileFiles, readProfile, type TransportConfig } from './profile.js'
export { readSettings, SETTINGS, type Settings } from './settings.js'
export { readSyncState } from './sync-state.js'
