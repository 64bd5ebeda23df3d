import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { newShop, SESSION } from './shop.fixture.js'

it('briefs a colleague, with what is blocked on them first', async () => {
  const { ana, open } = await newShop()
  const { decisions } = await ana.save({ markdown: 'Per seat?', decisions: ['Per seat'] })
  await ana.save({
    markdown: '## Human\nOr per till?\n## Claude\nTills are stable.',
    decisions: [`Per till — supersedes: ${decisions[0]?.id}`],
    deadEnds: ['A cut of each sale'],
    questions: ['Yearly plan? !low', 'Card fees — NEED BO !high'],
  })
  const { brief, uncovered, openQuestions } = await (await open('bo')).join({ workspace: 'shop', topic: 1 })

  expect(uncovered).toHaveLength(2)
  expect(openQuestions).toMatchObject([
    { question: 'Card fees', impact: 'high', blockedOn: 'bo' },
    { impact: 'low' },
  ])
  expect(brief).toMatch(
    /Pick a price.*Blocked on you.*Card fees.*Decisions.*Dead ends.*A cut of each sale.*Yearly plan.*Tills are stable/s,
  )
  // In the list of decisions, and in its own block.
  expect(brief.match(/\(superseded by \w+\) Per seat/g)).toHaveLength(2)
})

it('shows the asker an answer once, and keeps it in the brief', async () => {
  const { ana, open } = await newShop()
  const { id } = await ana.ask({ text: 'Card fees? !high', to: 'Bo' })
  const cy = await open('cy')
  expect((await cy.questions({ session: SESSION, for: 'bo' })).openQuestions).toMatchObject([
    { id, impact: 'high' },
  ])
  expect((await cy.questions({ session: SESSION, for: 'me' })).openQuestions).toEqual([])
  await cy.resolve({ session: SESSION, id, answer: '1.4 percent', for: 'bo' })

  const news = await ana.refresh()
  expect(news).toMatchObject({
    blocks: [],
    answers: [{ answer: '1.4 percent', answeredBy: 'bo', recordedBy: 'cy' }],
  })
  expect((await ana.refresh()).answers).toEqual([])
  expect((await ana.brief()).brief).toContain('bo, through cy: 1.4 percent')
  await expect(ana.resolve({ id })).rejects.toThrow('bo has already resolved')
})

it('shows every new block in some refresh, also one from a wrong clock', async () => {
  const { ana, open } = await newShop()
  const bo = await open('bo', { now: () => new Date('2020-01-01') })
  const saved = new Set<string | null>()
  for (let count = 0; count < 12; count++)
    saved.add((await bo.save({ session: SESSION, markdown: 'Words. '.repeat(50) })).block)

  const shown: string[] = []
  for (let round = 0; round < 12; round++)
    shown.push(...(await ana.refresh({ budget: 300 })).blocks.map(({ id }) => id))
  expect(shown.toSorted()).toEqual([...saved].sort())
})

it('lists the history, and shows chosen blocks in full', async () => {
  const { ana, open } = await newShop()
  await ana.save({ markdown: 'First' })
  await (await open('bo')).save({ session: SESSION, markdown: 'Second' })
  const chosen = async (select?: string) =>
    (await ana.history({ select })).blocks.map(({ participant }) => participant)
  expect([
    await chosen(),
    await chosen('1-5'),
    await chosen('2'),
    await chosen('Ana'),
    await chosen('before compress'),
  ]).toEqual([['ana', 'bo'], ['ana', 'bo'], ['bo'], ['ana'], []])
  await expect(chosen('7')).rejects.toThrow('has 2 blocks')
})

it('suggests compress past 5 uncovered blocks, and close past 10 saves', async () => {
  const { ana } = await newShop()
  const suggestions: string[] = []
  for (let count = 0; count < 11; count++)
    suggestions.push((await ana.save({ markdown: 'Note' })).suggest.join())
  expect(suggestions).toEqual([...Array(5).fill(''), ...Array(5).fill('compress'), 'compress,close'])
})

it('names an unreadable file in a warning, and loads the rest', async () => {
  const { ana, root } = await newShop()
  await ana.save({ markdown: 'Readable' })
  writeFileSync(join(root, SESSION, 'bo_20260314T142001Z.md'), '---js\n{}\n---\nHello')
  const { brief, warnings } = await ana.join()
  expect(brief).toContain('Readable')
  expect(warnings).toEqual([expect.stringContaining('bo_20260314T142001Z.md')])
})

it('reads a closed session, and refuses to save to it', async () => {
  const { ana, root } = await newShop()
  writeFileSync(join(root, SESSION, '_meta.json'), '{ "status": "closed" }')
  expect((await ana.join()).brief).toContain('read-only')
  await expect(ana.save({ markdown: 'More' })).rejects.toMatchObject({ code: 'session-closed' })
})

it('refuses a write after leave, and never guesses between two sessions', async () => {
  const { ana } = await newShop()
  await ana.newSession({ workspace: 'shop', topic: 'pricing', goal: 'Again', prior: 1 })
  expect((await ana.brief()).brief).toContain('Builds on: session-001_pricing')
  await expect(ana.join({ session: 'shop/pricing' })).rejects.toMatchObject({ code: 'ambiguous' })
  await ana.leave()
  await expect(ana.save({ markdown: 'Lost?' })).rejects.toMatchObject({ code: 'no-session' })
})

it.each(['../x', 'a/b', 'a\\b', 'CON', 'nul', '', '...', 'x'.repeat(101)])(
  'refuses the name "%s"',
  async (name) => {
    const { ana, open, everything } = await newShop()
    const before = everything()
    const refusal = { code: 'invalid-name' }
    await expect(ana.init(name)).rejects.toMatchObject(refusal)
    await expect(ana.newSession({ workspace: 'shop', topic: name, goal: 'G' })).rejects.toMatchObject(refusal)
    await expect(open(name)).rejects.toMatchObject(refusal)
    expect(everything()).toBe(before)
  },
)
