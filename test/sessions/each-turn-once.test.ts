import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { driveTransport } from '@collab-blocks/transport-drive'
import { expect, it } from 'vitest'
import { filesBelow, scratchFolder } from '../support/scratch.js'
import { newShop, SESSION } from './shop.fixture.js'

const times = (text: string, words: string) => text.split(words).length - 1

async function joined() {
  const shop = await newShop()
  const conversation = shop.conversation()
  await (await conversation.collab()).join({ session: SESSION })
  return { ...shop, ...conversation }
}

it('saves only what is new, and nothing when nothing is', async () => {
  const { talk, collab, everything } = await joined()
  talk.person('FIRST?').claude('ONE.')
  expect(await (await collab()).save({ decisions: ['Per till'] })).toMatchObject({ turns: 2, sync: 'local' })
  const before = everything()
  expect(await (await collab()).save({ gist: 'Again', decisions: ['Per till'] })).toMatchObject({
    block: null,
    turns: 0,
  })
  expect(everything()).toBe(before)

  talk.person('SECOND?').claude('TWO.')
  await (await collab()).save()
  for (const words of ['FIRST?', 'ONE.', 'SECOND?', 'TWO.']) expect(times(everything(), words), words).toBe(1)
})

it("makes one turn of Claude's words and actions, and lists the files that it wrote", async () => {
  const { talk, collab, root, project } = await joined()
  talk
    .person('Model it')
    .claude('Writing.')
    .tool('Write', { file_path: join(project, 'model', 'tiers.csv') }, 'OUTPUT')
    .claude('Done.')
  const { path, turns, changedFiles, files } = await (await collab()).save()
  expect({ turns, changedFiles, files }).toEqual({ turns: 2, changedFiles: ['model/tiers.csv'], files: [] })
  expect(readFileSync(join(root, path as string), 'utf8')).toContain(
    '## Claude\nWriting.\n\n- Wrote model/tiers.csv\n\nDone.',
  )
})

it('asks about talk from before the join, and never shares what was passed over', async () => {
  const { conversation, everything } = await newShop()
  const { talk, collab } = conversation()
  talk.person('EARLY').claude('Early reply')
  await (await collab()).join({ session: SESSION })
  talk.person('LATE').claude('Late reply')
  // Joining again does not move the point.
  await (await collab()).join({ session: SESSION })

  await expect((await collab()).save()).rejects.toMatchObject({ code: 'needs-choice' })
  expect(await (await collab()).save({ from: 'join' })).toMatchObject({ turns: 2, hasPassedOver: true })
  expect((await (await collab()).save({ from: 'start' })).block).toBeNull()
  expect(everything()).toContain('LATE')
  expect(everything()).not.toContain('EARLY')
})

it('asks too when the conversation names a session that it never joined', async () => {
  const { talk, collab } = (await newShop()).conversation()
  talk.person('EARLY')
  await expect((await collab()).save({ session: SESSION })).rejects.toMatchObject({ code: 'needs-choice' })
  await expect((await collab()).save({ session: SESSION, from: 'join' })).rejects.toMatchObject({
    code: 'invalid-input',
  })
  await expect((await collab()).save()).rejects.toMatchObject({
    code: 'no-session',
    remedy: expect.stringContaining(SESSION),
  })
})

it('shares none of what --skip and --last passed over', async () => {
  const { talk, collab, everything } = await joined()
  talk.person('SKIPPED').claude('SKIPPED too')
  expect((await (await collab()).save({ skip: true })).block).toBeNull()
  talk.person('SKIPPED again').claude('SKIPPED as well').person('KEPT?').claude('KEPT.')
  expect((await (await collab()).save({ last: 2 })).turns).toBe(2)
  expect((await (await collab()).save({ from: 'start' })).block).toBeNull()
  expect([times(everything(), 'SKIPPED'), times(everything(), 'KEPT')]).toEqual([0, 2])
})

it('repeats nothing in a fork, in another session, or after this machine lost its state', async () => {
  const { talk, collab, conversation, everything } = await joined()
  talk.person('SHARED').claude('Reply')
  await (await collab()).save()
  const forgetful = await collab({ stateFolder: scratchFolder() })
  expect((await forgetful.save({ session: SESSION, from: 'start' })).block).toBeNull()

  const fork = conversation(talk.fork())
  await (await fork.collab()).newSession({ workspace: 'shop', topic: 'fees', goal: 'Lower them' })
  fork.talk.person('FORKED')
  expect(await (await fork.collab()).save()).toMatchObject({ turns: 1, session: 'shop/session-002_fees' })
  expect([times(everything(), 'SHARED'), times(everything(), 'FORKED')]).toEqual([1, 1])
})

it.each([true, false])(
  'saves a turn once after a crash in mid-save (block written: %s)',
  async (isWritten) => {
    const { talk, collab, root, everything } = await joined()
    talk.person('ONCE')
    const drive = driveTransport({ root })
    const create = async (path: string, bytes: Uint8Array) => {
      if (isWritten) await drive.create(path, bytes)
      throw new Error('killed')
    }
    await expect((await collab({ transport: { ...drive, create } })).save()).rejects.toThrow('killed')

    await (await collab()).newSession({ workspace: 'shop', topic: 'fees', goal: 'Lower them' })
    await (await collab()).save({ from: 'start' })
    expect(times(everything(), 'ONCE')).toBe(1)
  },
)

it('gives each turn to one of two saves that run at once', async () => {
  const { talk, collab, everything } = await joined()
  talk.person('ONCE')
  const [first, second] = [await collab(), await collab()]
  await Promise.all([first.save(), second.save()])
  expect(times(everything(), 'ONCE')).toBe(1)
})

it('takes a half-written line once it is whole', async () => {
  const { talk, collab, transcript, everything } = await joined()
  talk.person('WHOLE')
  const client = await collab()
  const line = talk.claude('HALF').jsonl().split('\n').at(-2) as string
  appendFileSync(transcript, line.slice(0, -20))
  expect((await client.save()).turns).toBe(1)
  expect((await (await collab()).save()).turns).toBe(1)
  expect([times(everything(), 'WHOLE'), times(everything(), 'HALF')]).toEqual([1, 1])
})

it("finds an ended conversation's session and point of joining by its transcript", async () => {
  const { conversation, open } = await newShop()
  const { talk, collab, transcript } = conversation()
  talk.person('EARLY')
  await (await collab()).join({ session: SESSION })
  talk.person('LATE')
  await collab()
  const elsewhere = await open('ana', { cwd: scratchFolder() })
  expect(await elsewhere.save({ transcript, from: 'join' })).toMatchObject({ session: SESSION, turns: 1 })
})

it('shows in a dry run exactly what the save then writes', async () => {
  const { talk, collab, root, everything } = await joined()
  talk.person('Key <private>hunter2-hunter2</private>')
  const client = await collab({ now: () => new Date('2026-03-14T14:20:01Z') })
  const before = everything()
  const { preview } = await client.save({ gist: 'A key', dryRun: true })
  expect(everything()).toBe(before)
  const { path } = await client.save({ gist: 'A key' })
  expect(preview).toEqual([{ path, text: filesBelow(root)[path as string] }])
})
