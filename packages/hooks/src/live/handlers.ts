// The handlers for messages and claims. They run after those of `events/handlers.ts`.
import type { Handler } from '../events/handler.js'
import { nameCaller } from './name-caller.js'
import { noteActivity } from './note-activity.js'
import { showPending } from './show-pending.js'
import { warnOfClaims } from './warn-of-claims.js'

export const SessionStart: Handler[] = [showPending]
export const UserPromptSubmit: Handler[] = [showPending]
export const PreToolUse: Handler[] = [nameCaller, warnOfClaims]
export const PostToolUse: Handler[] = [noteActivity]
export const Stop: Handler[] = []
export const SessionEnd: Handler[] = []
