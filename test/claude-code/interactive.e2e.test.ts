import { expect, test } from 'vitest'
import { scratchFolder } from '../support/scratch.js'
import { bash } from './mock-model.js'
import { blocksBelow, heredoc, teammate } from './team.js'
import { openTerminal } from './terminal.js'

test('a person sees their sessions, and after /clear gets the stranded turns saved and rejoins', async () => {
  const root = scratchFolder()
  const ana = await teammate('ana', root)
  await ana.text(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  await ana.text(['ask', 'Irish card fees', '--to', 'ana'])
  const { enter, shows, allow } = await openTerminal(ana)
  await shows('shop/session-001_pricing: ana saved')

  await enter('/collab join shop pricing', [bash('collab join shop pricing'), 'JOINED'])
  await shows('JOINED')
  await enter('TALK-stranded', ['ANSWERED'])
  await shows('ANSWERED')
  await enter('/clear')
  await shows('The conversation that was cleared has turns that are not in shop/session-001_pricing')

  const runShown = (command: string) => (request) =>
    bash(new RegExp(`^${command} .*`, 'm').exec(request.text)[0])
  await enter('yes, do both', [runShown('collab save'), runShown('collab join'), 'REJOINED'])
  await allow()
  await shows('REJOINED')
  await enter('TALK-later', ['NOTED'])
  await shows('NOTED')
  await enter('/collab save', [heredoc('collab save --from-join --notes -', 'gist: Later'), 'SAVED'])
  await shows('SAVED')

  expect(blocksBelow(root).match(/TALK-\w+/g)).toEqual(['TALK-stranded', 'TALK-later'])
})
