import { expect, test } from 'vitest'
import { hostOutput, roomAfter } from './host-output.js'

test('handlers are merged, and a request to ask beats an approval', () => {
  const outputs = [
    { forModel: 'a', permission: { decision: 'allow', reason: 'ours' } },
    { forModel: 'b', forPerson: 'c', permission: { decision: 'ask', reason: 'claimed' } },
  ]
  expect(JSON.parse(hostOutput('PreToolUse', outputs))).toMatchObject({
    systemMessage: 'c',
    hookSpecificOutput: { additionalContext: 'a\n\nb', permissionDecision: 'ask' },
  })
})

test('Stop gives the model nothing, since that would make it go on', () => {
  expect(hostOutput('Stop', [{ forModel: 'more' }])).toBe('')
})

test("a handler that fills its room stays within the host's limit", () => {
  const first = { forModel: 'a'.repeat(300) }
  const printed = hostOutput('SessionStart', [first, { forModel: 'b'.repeat(roomAfter([first])) }])
  expect(JSON.parse(printed).hookSpecificOutput.additionalContext).toHaveLength(10_000)
})
