import { toName } from '@collab-blocks/core/internal/names'
import type { Context } from '../context/context.js'

/** The slug of a name that is about to be stored, with a warning if it is not what was typed. */
export function typedName(context: Context, typed: string, what: Parameters<typeof toName>[1]): string {
  const name = toName(typed, what)
  if (name !== typed) context.warn(`The ${what} "${typed}" is written "${name}".`)
  return name
}
