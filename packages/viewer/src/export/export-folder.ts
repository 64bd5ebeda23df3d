import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { CollabError } from '@collab-blocks/core'
import { fileFailure } from '@collab-blocks/core/internal/errors'
import { SITE_FOLDER } from '../documents/documents.js'
import { GENERATOR } from '../site/site-files.js'

/**
 * Writes files, by their `/`-separated paths, in place of an earlier export. All of that goes, so that a narrower
 * export keeps nothing of a wider one. Whatever else is in the folder is left alone.
 */
export async function writeExport(
  folder: string,
  files: AsyncIterable<readonly [path: string, text: string]>,
): Promise<void> {
  try {
    refuseOtherPage(folder)
    for (const name of [SITE_FOLDER, 'index.html'])
      rmSync(join(folder, name), { recursive: true, force: true })
    for await (const [path, text] of files) {
      const file = join(folder, ...path.split('/'))
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, text)
    }
  } catch (error) {
    throw fileFailure(`export to ${folder}`, error)
  }
}

function refuseOtherPage(folder: string): void {
  const page = join(folder, 'index.html')
  if (!existsSync(page) || readFileSync(page, 'utf8').includes(GENERATOR)) return
  throw new CollabError(
    'refused',
    `${page} is not from an export, so nothing was written.`,
    'Name another folder.',
  )
}
