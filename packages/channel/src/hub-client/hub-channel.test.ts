import { channelConformance } from '@collab-blocks/core/testing'
import { test } from 'vitest'
import { testHub } from '../hub/hub.fixture.js'

for (const { name, run } of channelConformance(testHub, Date.now)) test(name, run)
