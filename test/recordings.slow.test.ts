import { existsSync, readFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, it } from 'vitest'
import { newPerson } from './support/person.js'
import { scratchFolder } from './support/scratch.js'

interface Expectation {
  /** A recording that is saved first. */
  after?: string
  human: string[]
  assistant: string[]
  absent: string[]
}

// Recordings of real agents belong to other projects, so they are kept beside the checkout and not in it.
const RECORDINGS = fileURLToPath(new URL('../../shared/data/transcripts', import.meta.url))
const EXPECTED = join(RECORDINGS, 'expected.json')
const expectations: [string, Expectation][] = existsSync(EXPECTED)
  ? Object.entries(JSON.parse(readFileSync(EXPECTED, 'utf8')))
  : []

if (expectations.length === 0)
  it.skip('saves recordings of real agents (there are none beside this checkout)')

it.each(expectations)(
  'saves %s as expected, and only once',
  async (file, { after, human, assistant, absent }) => {
    const root = scratchFolder()
    const ana = await newPerson('ana', '--drive', root)
    await ana.text(['new', 'shop', 'recordings', '--goal', 'Save a recording'])
    const save = (name: string) => ana.json(['save', '--transcript', join(RECORDINGS, name), '--from-start'])
    if (after) await save(after)

    const { block, path } = await save(file)

    const { blocks } = await ana.json(['catchup', 'get', block])
    const turns: { role: string; text: string }[] = blocks[0].turns
    const saidBy = (role: string) => turns.flatMap((turn) => (turn.role === role ? turn.text : [])).join('\n')
    const [agent = ''] = file.split('-')
    expect(new Set(turns.map(({ role }) => role))).toEqual(new Set(['human', agent]))

    const typed = saidBy('human')
    for (const words of human) expect(typed.split(words), words).toHaveLength(2)
    expect(human.toSorted((a, b) => typed.indexOf(a) - typed.indexOf(b))).toEqual(human)
    for (const words of assistant) expect(saidBy(agent)).toContain(words)
    const written = readFileSync(isAbsolute(path) ? path : join(root, path), 'utf8')
    for (const words of absent) expect(written).not.toContain(words)

    expect((await save(file)).block).toBeNull()
  },
)
