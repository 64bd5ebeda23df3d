import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** What the model does next: say something, call a tool, fail, or never answer. */
export type Reply = string | { tool: string; input: object } | { status: number } | { hangs: true }
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)

interface Part {
  type: string
  text?: string
  content?: string | Part[]
}

export interface ModelRequest {
  body: { messages: { role: string; content: string | Part[] }[]; tools?: unknown[]; max_tokens: number }
  /** Every string in the request, one a line. Search this for what reached the model. */
  text: string
  /** What each tool call of the conversation returned, oldest first. */
  toolResults: string[]
}

export type MockModel = Awaited<ReturnType<typeof startModel>>

export const bash = (command: string): Reply => ({ tool: 'Bash', input: { command } })

/** The Messages API on loopback. It plays its script in order, and after that answers "Done." */
export async function startModel() {
  const steps: Step[] = []
  const requests: ModelRequest[] = []
  let isScripted = (_: ModelRequest) => true
  const server = createServer(async (incoming, response) => {
    const sent = await text(incoming)
    if (!/^\/v1\/messages(\?|$)/.test(incoming.url ?? '')) return void response.writeHead(404).end()
    const request = describe(JSON.parse(sent))
    requests.push(request)
    const step = (isScripted(request) ? steps.shift() : undefined) ?? 'Done.'
    answer(response, typeof step === 'function' ? await step(request) : step)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close().closeAllConnections()
  })
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    script: (...more: Step[]) => void steps.push(...more),
    /** An interactive host also asks for titles. Those requests offer no tools, and must not use up the script. */
    skipSideRequests() {
      isScripted = ({ body }) => Boolean(body.tools?.length)
    },
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : []
}

function describe(body: ModelRequest['body']): ModelRequest {
  const toolResults = body.messages
    .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
    .filter((part) => part.type === 'tool_result')
    .map(({ content = '' }) =>
      typeof content === 'string' ? content : content.map((part) => part.text).join('\n'),
    )
  return { body, text: stringsIn(body).join('\n'), toolResults }
}

function answer(response: ServerResponse, reply: Reply) {
  if (typeof reply === 'string') {
    stream(response, { type: 'text', text: '' }, { type: 'text_delta', text: reply }, 'end_turn')
  } else if ('tool' in reply) {
    const call = { type: 'tool_use', id: `toolu_${randomUUID()}`, name: reply.tool, input: {} }
    stream(
      response,
      call,
      { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
      'tool_use',
    )
  } else if ('status' in reply) {
    const error = { type: 'invalid_request_error', message: 'The mock refuses.' }
    response.writeHead(reply.status, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ type: 'error', error }))
  }
}

function stream(response: ServerResponse, block: object, delta: object, stopReason: string) {
  const usage = { input_tokens: 1000, output_tokens: 100 }
  const message = { id: `msg_${randomUUID()}`, role: 'assistant', model: 'claude-sonnet-4-5', content: [] }
  const events = [
    { type: 'message_start', message: { type: 'message', ...message, usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage },
    { type: 'message_stop' },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''))
}
