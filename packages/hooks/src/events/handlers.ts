// Each event's handlers, in order. Each event is an export of its own, so that its bundle holds no other's code.
import { followFork, noteFork } from '../conversations/fork.js'
import { noteSecrets } from '../conversations/note-secrets.js'
import { nameCaller } from '../live/name-caller.js'
import { noteActivity } from '../live/note-activity.js'
import { showPending } from '../live/show-pending.js'
import { warnOfClaims } from '../live/warn-of-claims.js'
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
  showPending,
]
export const UserPromptSubmit = (): Handler[] => [noteSecrets, showPending]
export const PreToolUse = (): Handler[] => [approve, followFork, nameCaller, warnOfClaims]
export const PostToolUse = (): Handler[] => [noteActivity]
export const Stop = (): Handler[] => [followFork, remindToSave]
export const SessionEnd = (): Handler[] => [noteEnd]
