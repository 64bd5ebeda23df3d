// The handlers for messages and claims. They run after those of `events/handlers.ts`.
import type { Handler } from '../events/handler.js'

export const SessionStart: Handler[] = []
export const UserPromptSubmit: Handler[] = []
export const PreToolUse: Handler[] = []
export const PostToolUse: Handler[] = []
export const Stop: Handler[] = []
export const SessionEnd: Handler[] = []
