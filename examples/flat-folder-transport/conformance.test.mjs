import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { transportConformance } from '@collab-blocks/core/testing'
import { test } from 'vitest'
import flatFolderTransport from './index.js'

function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'flat-folder-'))
  return {
    connect: () => flatFolderTransport({ folder }),
    tearDown: () => rmSync(folder, { recursive: true }),
  }
}

for (const { name, run } of transportConformance(setUp, { hasRemote: false })) test(name, run)
