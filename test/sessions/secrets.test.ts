import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { hookHost } from '../claude-code/hook-host.js'
import { filesBelow } from '../support/scratch.js'
import { newShop, SESSION } from './shop.fixture.js'

const secrets = fc.stringMatching(/^zq[a-z]{4,10}\d{2,4}$/)
const fences = fc.constantFrom<(secret: string) => string>(
  (secret) => `<private>${secret}</private>`,
  (secret) => `< PRIVATE >the key is\n${secret}\n</ private>`,
  (secret) => `\`\`\`\n<private>a <private>b</private> ${secret}</private>\n\`\`\``,
  (secret) => `<private>${secret} and it never closes`,
)
const places = fc.constantFrom(
  'person',
  'claude',
  'tool output',
  'rewound',
  'earlier save',
  'attachment',
  'earlier note',
)

it('lets no fenced text, and no echo of it, reach any file', async () => {
  await fc.assert(
    fc.asyncProperty(secrets, fences, places, async (secret, fence, place) => {
      const { conversation, project, everything } = await newShop()
      const { talk, collab } = conversation()
      await (await collab()).join({ session: SESSION })
      const fenced = `Look: ${fence(secret)}`
      // An opening tag that never closes, in a file that Claude only read, is more likely code than a fence.
      fc.pre(place !== 'tool output' || fenced.includes('</'))

      talk.person('Hello').claude('Hello')
      if (place === 'person' || place === 'earlier save') talk.person(fenced)
      if (place === 'claude') talk.claude(fenced)
      if (place === 'tool output') talk.tool('Read', { file_path: 'notes.txt' }, fenced)
      if (place === 'rewound') talk.person(fenced).claude('Seen').rewindTo(fenced)
      if (place === 'earlier save') await (await collab()).save()
      if (place === 'earlier note') await (await collab()).save({ markdown: fenced })
      talk.person(`Use ${secret}.`).claude(`I used "${secret}".`)
      writeFileSync(join(project, `${secret}.txt`), `key=${secret}\n${place === 'attachment' ? fenced : ''}`)

      const client = await collab()
      const echo = `About ${secret}`
      const saved = await client.save({
        gist: echo,
        decisions: [echo],
        deadEnds: [echo],
        files: [`${secret}.txt`],
      })
      const { id } = await client.ask({ text: echo, to: 'bo' })
      await client.resolve({ id, answer: echo })
      await client.newSession({ workspace: 'shop', topic: secret, goal: echo })

      expect(saved.redactions.echoes).toBeGreaterThan(5)
      expect(everything()).toContain('About [redacted by participant]')
      expect(everything() + JSON.stringify(filesBelow(join(homedir(), '.claude-collab')))).not.toContain(
        secret,
      )
    }),
    { numRuns: 20 },
  )
})

async function attach(name: string, content: string | Buffer, force = false) {
  const { ana, project, root } = await newShop()
  writeFileSync(join(project, name), content)
  const result = await ana.save({ markdown: 'See the file', files: [name], force })
  return { ...result, stored: readFileSync(join(root, SESSION, result.files[0] as string)) }
}

it('copies an attachment byte for byte, but for its secrets', async () => {
  const { stored, files } = await attach(
    'tiers.csv',
    '\ufefftier,price\r\n<private>gold,99</private>\r\nfree,0\r\n',
  )
  expect(files).toEqual([expect.stringMatching(/^_files\/[\da-f]{8}\/tiers\.csv$/)])
  expect(stored.toString()).toBe('\ufefftier,price\r\n[redacted by participant]\r\nfree,0\r\n')
})

it('attaches a binary only when forced, and then unchanged', async () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))
  await expect(attach('logo.png', bytes)).rejects.toMatchObject({ code: 'binary-file' })
  expect((await attach('logo.png', bytes, true)).stored).toEqual(bytes)
})

it('warns past 1 MB, and refuses past 10 MB with nothing written', async () => {
  expect((await attach('big.txt', 'word '.repeat(250_000))).warnings).toEqual([
    expect.stringContaining('1.2 MB'),
  ])
  const { ana, project, everything } = await newShop()
  writeFileSync(join(project, 'huge.txt'), '')
  truncateSync(join(project, 'huge.txt'), 11 * 2 ** 20)
  const before = everything()
  await expect(ana.save({ markdown: 'See', files: ['huge.txt'] })).rejects.toMatchObject({
    code: 'too-large',
  })
  expect(everything()).toBe(before)
})

it('stores a file under a name that means nothing to git', async () => {
  expect((await attach('.gitattributes', '* text')).files[0]).toMatch(/\/_\.gitattributes$/)
})

it('knows what a prompt fenced before the host has written it down', async () => {
  const ana = hookHost()
  for (const args of [
    ['whoami', 'ana'],
    ['init', 'shop'],
  ])
    await ana.text(args)
  ana.hook('UserPromptSubmit', { prompt: 'We buy <private>Nightjar</private>' })

  const sent = await ana.json(['send', 'Is Nightjar signed?'], { env: { CLAUDE_CODE_SESSION_ID: 'talk' } })

  expect(sent.text).toBe('Is [redacted by participant] signed?')
  expect(JSON.stringify(filesBelow(ana.home))).not.toMatch(/nightjar/i)
})
