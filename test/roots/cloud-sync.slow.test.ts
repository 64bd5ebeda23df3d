import { test } from 'vitest'
import { seeded, simulatedCloud } from './cloud.fixture.js'
import { workTogether } from './teamwork.fixture.js'

const first = Number(process.env.TEST_SEED ?? 100)
const seeds = Array.from({ length: 40 }, (_, index) => first + index)

test.each(seeds)('under cloud sync, all machines converge and lose nothing (seed %i)', async (seed) => {
  const random = seeded(seed)
  await workTogether(simulatedCloud(random, 4), random, 80)
})
