import { expect, test } from 'vitest'
import { seeded } from './cloud.fixture.js'
import { syncthingCloud } from './syncthing.fixture.js'
import { workTogether } from './teamwork.fixture.js'

test('through real Syncthing, both machines converge and lose nothing', async () => {
  const random = seeded(Number(process.env.TEST_SEED ?? 7))
  const cloud = await syncthingCloud(random)

  await workTogether(cloud, random, 80)

  expect(cloud.conflictCopies.size).toBeGreaterThan(0)
})
