import type { HookOutput } from './handler.js'
import type { HookEvent } from './hook-table.js'

/** The host replaces anything longer with a preview, and does not say so. */
const MAX_CONTEXT = 10_000
const BETWEEN = '\n\n'

const joined = (texts: (string | undefined)[]): string => texts.filter(Boolean).join(BETWEEN)

export function roomAfter(outputs: HookOutput[]): number {
  return Math.max(0, MAX_CONTEXT - joined(outputs.map(({ forModel }) => forModel)).length - BETWEEN.length)
}

/** The handlers' outputs as the one JSON object that the host reads, or no text if they have nothing to say. */
export function hostOutput(event: HookEvent, outputs: HookOutput[]): string {
  if (event === 'SessionEnd') return ''
  const systemMessage = joined(outputs.map(({ forPerson }) => forPerson)) || undefined
  const additionalContext = (event !== 'Stop' && joined(outputs.map(({ forModel }) => forModel))) || undefined
  const permissions = event === 'PreToolUse' ? outputs.flatMap(({ permission }) => permission ?? []) : []
  const permission = permissions.find(({ decision }) => decision === 'ask') ?? permissions[0]
  const hookSpecificOutput = (additionalContext || permission) && {
    hookEventName: event,
    additionalContext,
    permissionDecision: permission?.decision,
    permissionDecisionReason: permission?.reason,
  }
  return systemMessage || hookSpecificOutput ? JSON.stringify({ systemMessage, hookSpecificOutput }) : ''
}
