import type { Collab } from '@collab-blocks/client'
import { CollabError, messageOf } from '@collab-blocks/core/internal/errors'
import { printable } from '@collab-blocks/core/internal/text'
import type { CallToolResult, McpServer } from '@modelcontextprotocol/server'
// The SDK needs full zod's JSON Schema, and has loaded it already.
import type * as z from 'zod'

export interface Reply {
  text: string
  warnings?: string[]
}

export interface ToolCall {
  profile: string | undefined
  /** What the client sent beside the arguments. */
  meta: Record<string, unknown> | undefined
}

interface ToolDefinition<Input extends z.ZodObject> {
  name: string
  /** Every conversation pays for these words, so keep them few. */
  description: string
  input: Input
  /** It adds nothing to the root or the channel. */
  isReadOnly?: boolean
  run(args: z.output<Input>, collab: Collab, call: ToolCall): Promise<Reply>
}

export type Tool = (server: McpServer, collab: Collab, profile?: string) => void

export function defineTool<Input extends z.ZodObject>(tool: ToolDefinition<Input>): Tool {
  const { name, description, input, isReadOnly = false, run } = tool
  const annotations = isReadOnly ? { readOnlyHint: true } : { destructiveHint: false }
  return (server, collab, profile) => {
    server.registerTool(
      name,
      { description, inputSchema: input as z.ZodObject, annotations },
      (args, { mcpReq }) =>
        run(args as z.output<Input>, collab, { profile, meta: mcpReq._meta }).then(answer, failure),
    )
  }
}

function answer({ text, warnings = [] }: Reply): CallToolResult {
  const lines = [text, ...warnings.map((warning) => `warning: ${warning}`)]
  return { content: [{ type: 'text', text: printable(lines.join('\n')) }] }
}

function failure(error: unknown): CallToolResult {
  const text = error instanceof CollabError ? `${error.message}\n${error.remedy}` : messageOf(error)
  return { ...answer({ text }), isError: true }
}
