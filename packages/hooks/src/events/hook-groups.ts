import { HOOKS, type HookEvent, scriptOf } from './hook-table.js'

/** An element of the host's `hooks.<event>` list. */
export interface HookGroup {
  matcher?: string
  hooks: [{ type: 'command'; command: string; args: string[]; if?: string; timeout: number }]
}

/** A hook ends itself within a second. This is for a machine so busy that Node cannot start. */
const TIMEOUT_SECONDS = 5

/** The table as the host reads it. With `args` no shell is involved, so a path needs no quoting. */
export function hookGroups(
  pathOf: (script: string) => string,
  marker: string,
): Partial<Record<HookEvent, HookGroup[]>> {
  const groups: Partial<Record<HookEvent, HookGroup[]>> = {}
  for (const { event, matcher, if: rule } of HOOKS) {
    const args = [pathOf(scriptOf(event)), marker]
    groups[event] ??= []
    groups[event].push({
      ...(matcher && { matcher }),
      hooks: [
        { type: 'command', command: 'node', args, ...(rule && { if: rule }), timeout: TIMEOUT_SECONDS },
      ],
    })
  }
  return groups
}
