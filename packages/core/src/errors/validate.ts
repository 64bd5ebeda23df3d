import type * as z from 'zod/mini'
import en from 'zod/v4/locales/en.js'
import { CollabError, type ErrorCode } from './collab-error.js'

/** Checks a value from outside. `what` names it in the error, as in "The options of save". */
export function validate<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  what: string,
  {
    code = 'invalid-input',
    remedy = 'Correct it and try again.',
  }: { code?: ErrorCode; remedy?: string } = {},
): z.output<Schema> {
  // The locale is passed per call: setting zod's global one would change the importing program's messages.
  const result = schema.safeParse(value, { error: en().localeError })
  if (result.success) return result.data
  const problems = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
  throw new CollabError(code, `${what}: ${problems.join('; ')}.`, remedy)
}
