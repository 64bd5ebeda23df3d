import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { openCollab } from '@collab-blocks/client'
import { gatherEvidence } from '@collab-blocks/retrieval/internal/reflection'
import { driveTransport } from '@collab-blocks/transport-drive'
import { describe, expect, it } from 'vitest'
import { contextMaker } from '../../packages/client/src/context/index.js'
import { findWorkspace, loadSessions } from '../../packages/client/src/root/index.js'
import { filesBelow, scratchFolder } from '../support/scratch.js'

const SKILL_ROOT = fileURLToPath(new URL('../../../shared/data/skill-root/root', import.meta.url))

describe.skipIf(!existsSync(SKILL_ROOT))("the collab-session skill's root", () => {
  function copy() {
    const root = scratchFolder()
    for (const [path, text] of Object.entries(filesBelow(SKILL_ROOT))) {
      mkdirSync(dirname(join(root, path)), { recursive: true })
      writeFileSync(join(root, path), text)
    }
    return { root, options: { identity: 'cy', transport: driveTransport({ root }) } }
  }

  it('offers row locks as a repeated dead end, and the card terminal limits as a chronic blocker', async () => {
    const context = contextMaker(copy().options)()
    const sessions = await loadSessions(context, (await findWorkspace(context, 'shop')).sessions)
    const evidence = gatherEvidence(sessions.filter(({ status }) => status === 'closed'))
    const sources = [
      { session: 'shop/session-001_offline-tills' },
      { session: 'shop/session-002_stock-sync' },
    ]
    expect(evidence).toMatchObject({
      repeatedDeadEnds: [{ label: expect.stringMatching(/row locks/i), sources }],
      chronicBlockers: [{ label: 'Card terminal limits when offline (blocked on cy)', sources }],
    })
  })

  it('is searched in all its formats, and no file changes', async () => {
    const { root, options } = copy()
    const collab = await openCollab(options)
    const ask = (question) => collab.catchup({ workspace: 'shop', question })
    expect((await ask('row locks')).hits.map(({ id }) => id).sort()).toEqual([
      'ana_20260302T093000Z',
      'bo_20260309T100000Z',
      'session-001_offline-tills',
      'session-002_stock-sync',
    ])
    const { hits, warnings } = await ask('cafe')
    expect(hits[0].excerpt).toContain('café')
    expect(warnings).toEqual([expect.stringContaining('ana_20260315T120000Z.md: it is empty')])
    expect(filesBelow(root)).toEqual(filesBelow(SKILL_ROOT))
  })
})
