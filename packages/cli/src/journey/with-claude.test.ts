import { expect, it } from 'vitest'
import { finalOf, PRICING, summaryOf, team } from '../../../../test/journey/team.fixture.js'
import { withClaude } from './with-claude.js'

/** Closes a session of two blocks, a round for each, with a model that gives these replies. */
async function closeWith(replies: string[], costUsd = 0.25) {
  const { ana } = await team()
  await ana.say('a'.repeat(300))
  await ana.say('b'.repeat(300))
  const prompts = []
  const steps = {
    handOut: () => ana.close({ session: PRICING, budget: 100 }),
    handIn: (write, ticket) => ana.close({ write, ticket }),
    progress() {},
  }
  const ask = async ({ prompt }) => ({ text: replies[prompts.push(prompt) - 1], costUsd })
  return { ana, prompts, result: await withClaude(steps, ask).catch((error) => error) }
}

it('goes through every round, and hands a failed text back with its problems', async () => {
  const { prompts, result } = await closeWith([
    summaryOf('Nobody.'),
    summaryOf('Ana began.'),
    finalOf('Ana ended.'),
  ])
  expect(result).toMatchObject({ rounds: 2, costUsd: 0.75, covered: 2, path: `${PRICING}/_final_summary.md` })
  expect(prompts[1]).toMatch(/aaa.*Nobody\..*ana saved to this session/s)
  expect(prompts[2]).toMatch(/Ana began\..*bbb/s)
})

it('gives up after three attempts, and keeps the earlier round and the draft', async () => {
  const { ana, prompts, result } = await closeWith([summaryOf('Ana began.'), ...Array(9).fill('Sorry.')])
  expect(prompts).toHaveLength(4)
  expect(result).toMatchObject({
    code: 'check-failed',
    remedy: expect.stringMatching(/draft is kept.*ticket is/s),
  })
  expect((await ana.summary({ session: PRICING })).text).toContain('Ana began.')
})

it('starts no further round once it has cost $5', async () => {
  const { result } = await closeWith([summaryOf('Ana began.')], 5.5)
  expect(result).toMatchObject({ rounds: 1, remaining: 1, warnings: [expect.stringContaining('$5')] })
})
