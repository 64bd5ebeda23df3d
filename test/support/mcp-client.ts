import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { onTestFinished } from 'vitest'
import { COLLAB, type Person } from './person.js'

/** The SDK's own client on this person's `collab mcp`. `call` gives a tool's text, after `error: ` if it failed. */
export async function mcpClient({ env, project }: Person) {
  const client = new Client({ name: 'test', version: '1' })
  const server = { command: process.execPath, args: [COLLAB, 'mcp'], env, cwd: project, stderr: 'ignore' }
  await client.connect(new StdioClientTransport(server))
  onTestFinished(() => client.close())
  const call = async (name, args = {}, _meta = undefined) => {
    const { content, isError } = await client.callTool({ name, arguments: args, _meta })
    return `${isError ? 'error: ' : ''}${content[0].text}`
  }
  return { client, call }
}
