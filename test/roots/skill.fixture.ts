import type { Transport } from '@collab-blocks/core'

export const compact = (time: Date) => time.toISOString().replace(/[-:]|\.\d+/g, '')

export async function textOf(transport: Transport, path: string) {
  const bytes = await transport.read(path)
  return bytes && Buffer.from(bytes).toString()
}

/** The text of every file, by its path. */
export async function filesIn(transport: Transport, folder = ''): Promise<Record<string, string>> {
  const files = {}
  for (const { name, isDirectory } of await transport.list(folder)) {
    const path = folder ? `${folder}/${name}` : name
    if (name.startsWith('.')) continue
    Object.assign(
      files,
      isDirectory ? await filesIn(transport, path) : { [path]: await textOf(transport, path) },
    )
  }
  return files
}

export function skillBlock(name: string, time: Date, text: string) {
  const stamps = `timestamp: ${time.toISOString()}\ntimestamp_compact: ${compact(time)}`
  const place = 'workspace: shop\ntopic: pricing\nsession_number: 1'
  return `---\nparticipant: ${name}\n${stamps}\n${place}\n---\n\n## Human\n${text}\n\n## Claude\nNoted.\n`
}

export function skillSummary(through: Date, prose: string, questions: string[] = []) {
  const list = questions.map((line) => `- ${line}\n`).join('')
  return `---\ncompressed_through_timestamp: ${compact(through)}\n---\n\n## Current state\n\n${prose}\n\n## Open questions\n\n${list}`
}
