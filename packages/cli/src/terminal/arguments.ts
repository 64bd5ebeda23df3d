import { createReadStream } from 'node:fs'
import { CollabError } from '@collab-blocks/core'
import { fileFailure } from '@collab-blocks/core/internal/errors'
import { decodeText } from '@collab-blocks/core/internal/text'
import { InvalidArgumentError } from 'commander'

const MAX_INPUT_MB = 20

export function wholeNumber(typed: string): number {
  if (/^[1-9]\d{0,8}$/.test(typed)) return Number(typed)
  throw new InvalidArgumentError('It must be a whole number from 1 up.')
}

/** For a flag that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** The text of a file or, for `-`, of stdin. */
export async function readInput(path: string): Promise<string> {
  const name = path === '-' ? 'The input' : path
  const chunks: Buffer[] = []
  let bytes = 0
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      bytes += chunks[chunks.push(chunk) - 1]?.length ?? 0
      if (bytes > MAX_INPUT_MB * 2 ** 20)
        throw new CollabError(
          'too-large',
          `${name} is over the limit of ${MAX_INPUT_MB} MB.`,
          'Give less at once.',
        )
    }
    return decodeText(Buffer.concat(chunks))
  } catch (error) {
    throw fileFailure(`read ${path === '-' ? 'stdin' : path}`, error)
  }
}

/** Free text as it was typed or, for `-`, from stdin, where no quote or `$` can break it. */
export async function textOrStdin<Text extends string | undefined>(typed: Text): Promise<Text | string> {
  return typed === '-' ? (await readInput('-')).trim() : typed
}
