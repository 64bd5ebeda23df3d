import { spawn } from 'node:child_process'

const MAX_BYTES = 4_000_000

/**
 * The text of each of these files that can be read before the deadline, by path.
 *
 * A read from a dead network mount never returns, and Node then cannot exit, even through `process.exit`, since it
 * waits for its I/O threads. So another process reads: `head`, which starts in a tenth of the time of Node.
 */
export async function readFiles(
  paths: string[],
  withinMs: number,
): Promise<{ texts: Map<string, string>; isLate: boolean }> {
  const texts = new Map<string, string>()
  const reading = process.platform === 'win32' ? readHere(paths, texts) : readInChild(paths, texts)
  const isLate = await new Promise<boolean>((resolve, reject) => {
    setTimeout(resolve, withinMs, true).unref()
    reading.then(() => resolve(false), reject)
  })
  return { texts, isLate }
}

/** Windows has no `head`, and there Node does not wait for its threads. */
async function readHere(paths: string[], texts: Map<string, string>): Promise<void> {
  const { readFile } = await import('node:fs/promises')
  await Promise.allSettled(paths.map(async (path) => texts.set(path, await readFile(path, 'utf8'))))
}

function readInChild(paths: string[], texts: Map<string, string>): Promise<void> {
  // Given two files or more, `head` puts a line `==> path <==` before each.
  const args = ['-c', String(MAX_BYTES), '/dev/null', ...paths]
  const child = spawn('head', args, { stdio: ['ignore', 'pipe', 'ignore'] })
  process.on('exit', () => child.kill('SIGKILL'))
  const chunks: Buffer[] = []
  return new Promise((resolve, reject) => {
    child.on('error', reject)
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk))
    child.stdout.on('end', () => {
      const parts = Buffer.concat(chunks).toString().split('\n==> ')
      for (const path of paths) {
        const heading = `${path} <==\n`
        const part = parts.find((text) => text.startsWith(heading))
        if (part) texts.set(path, part.slice(heading.length))
      }
      resolve()
    })
  })
}
