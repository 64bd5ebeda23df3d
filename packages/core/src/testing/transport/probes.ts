import { encodeText } from '../../text/encoding.js'
import type { Transport } from '../../transport/index.js'

export function expectEqual(found: unknown, expected: unknown, what: string): void {
  const [foundText, expectedText] = [JSON.stringify(found), JSON.stringify(expected)]
  if (foundText !== expectedText) throw new Error(`${what}: expected ${expectedText}, found ${foundText}`)
}

export async function textAt(transport: Transport, path: string): Promise<string | undefined> {
  const bytes = await transport.read(path)
  return bytes && Buffer.from(bytes).toString()
}

export async function write(transport: Transport, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) await transport.replace(path, encodeText(text))
}

/** Sorted, with a `/` after each directory. */
export async function namesIn(transport: Transport, dir: string): Promise<string[]> {
  const entries = await transport.list(dir)
  return entries.map(({ name, isDirectory }) => (isDirectory ? `${name}/` : name)).sort()
}

/** Pushes as the client does: again after a pull, for as long as others get there first. */
export async function send(transport: Transport): Promise<void> {
  let result = await transport.push('Check conformance')
  for (let attempt = 1; result === 'behind' && attempt < 20; attempt++) {
    await transport.pull()
    result = await transport.push('Check conformance')
  }
  expectEqual(result, 'sent', 'push')
}
