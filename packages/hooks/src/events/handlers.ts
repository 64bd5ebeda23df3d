// Each event's handlers, in order. Each event is an export of its own, so that its bundle holds no other's code.
import { followFork, noteFork } from '../conversations/fork.js'
import { noteSecrets } from '../conversations/note-secrets.js'
import * as live from '../live/handlers.js'
import { approve } from '../permissions/approve.js'
import { noteEnd, offerToSave } from '../saving/ended-conversations.js'
import { remindToSave } from '../saving/reminder.js'
import { currentSession } from '../session-start/current-session.js'
import { prepareShell } from '../session-start/prepare-shell.js'
import { recentSessions } from '../session-start/recent-sessions.js'
import { updateNotice } from '../updates/notice.js'
import type { Handler } from './handler.js'

export const SessionStart = (): Handler[] => [
  prepareShell,
  noteFork,
  currentSession,
  offerToSave,
  recentSessions,
  updateNotice,
  ...live.SessionStart,
]
export const UserPromptSubmit = (): Handler[] => [noteSecrets, ...live.UserPromptSubmit]
export const PreToolUse = (): Handler[] => [approve, followFork, ...live.PreToolUse]
export const PostToolUse = (): Handler[] => live.PostToolUse
export const Stop = (): Handler[] => [followFork, remindToSave, ...live.Stop]
export const SessionEnd = (): Handler[] => [noteEnd, ...live.SessionEnd]
