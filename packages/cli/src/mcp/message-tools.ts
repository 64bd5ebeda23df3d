import { type Collab, openCollab } from '@collab-blocks/client'
import * as z from 'zod'
import {
  describeClaim,
  describeMessages,
  describePeers,
  describeRelease,
  describeSent,
  FOR_MODEL,
  type Quoting,
} from '../messages/message-text.js'
import { defineTool, type Reply, type Tool, type ToolCall } from './tool.js'

/** In tokens. The host replaces much longer output with a preview. */
const READ_BUDGET = 6000

/**
 * The library as the calling conversation has it: its secrets are redacted, and what it reads is not shown to it
 * again. Without our hooks, that is the conversation that started the server.
 */
function asCaller({ profile, caller }: ToolCall): Promise<Collab> {
  return openCollab({ profile, conversation: caller })
}

function reply<Result extends { warnings: string[] }>(
  result: Result,
  describe: (result: Result, quoting: Quoting) => string,
): Reply {
  return { text: describe(result, FOR_MODEL), warnings: result.warnings }
}

export const messageTools: Tool[] = [
  defineTool({
    name: 'send_message',
    description:
      'Message the team. Start with STATUS:, DONE:, QUESTION:, HEADS-UP: or CONFLICT: where one fits.',
    input: z.object({
      text: z.string(),
      to: z.string().optional().describe('One person. All can still read it.'),
    }),
    run: async (args, _, call) => reply(await (await asCaller(call)).send(args), describeSent),
  }),
  defineTool({
    name: 'read_messages',
    description: "The team's latest messages, by default 20.",
    input: z.object({ limit: z.int().positive().optional() }),
    isReadOnly: true,
    run: async ({ limit }, _, call) =>
      reply(await (await asCaller(call)).read({ limit, budget: READ_BUDGET }), describeMessages),
  }),
  defineTool({
    name: 'list_peers',
    description: 'Who is here, with their last status and the files that they claimed.',
    input: z.object({}),
    isReadOnly: true,
    run: async (_args, _, call) => reply(await (await asCaller(call)).peers(), describePeers),
  }),
  defineTool({
    name: 'claim_files',
    description: 'Tell the team that you are about to change these paths of the project. It locks nothing.',
    input: z.object({
      globs: z.array(z.string()),
      for: z.string().optional().describe('As in 30m (the default) or 2h.'),
    }),
    run: async (args, _, call) => reply(await (await asCaller(call)).claim(args), describeClaim),
  }),
  defineTool({
    name: 'release_files',
    description: 'End these claims, or with no globs all of yours in the project.',
    input: z.object({ globs: z.array(z.string()).optional() }),
    run: async (args, _, call) => reply(await (await asCaller(call)).release(args), describeRelease),
  }),
]
