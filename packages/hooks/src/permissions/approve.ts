import type { Handler } from '../events/handler.js'
import { needsNoPrompt } from './needs-no-prompt.js'

/** The person's own `deny` and `ask` rules still hold: the host checks them after this. */
export const approve: Handler = ({ input }) =>
  needsNoPrompt(String(input.tool_name), Object(input.tool_input))
    ? { permission: { decision: 'allow', reason: 'An everyday Collab Blocks command.' } }
    : undefined
