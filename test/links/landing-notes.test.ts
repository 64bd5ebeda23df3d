import { basename } from 'node:path/posix'
import { expect, it } from 'vitest'
import { finalOf, patternsOf, summaryOf, team } from '../journey/team.fixture.js'

/** An editor's rule, with none of our code: exactly one file of that name in the vault, with exactly that heading. */
function linksInVault(files: Record<string, string>) {
  const notes = Object.entries(files).filter(([path]) => /^shop\/.*\.md$/.test(path))
  const links = notes.flatMap(([, text]) => [...text.matchAll(/\[\[([^\]#|]+)(?:#([^\]|]+))?[^\]]*\]\]/g)])
  const opens = ([, name, heading]) => {
    const [note, ...others] = notes.filter(([path]) => basename(path) === `${name}.md`)
    const headings = [...(note?.[1] ?? '').matchAll(/^#+ (.*)$/gm)].map((match) => match[1])
    return note !== undefined && others.length === 0 && (heading === undefined || headings.includes(heading))
  }
  return Object.fromEntries(links.map((link) => [link[0], opens(link)]))
}

it('lets an editor open every form of link, and a plain save changes no note', async () => {
  const { ana, bo, files } = await team()
  const block = await ana.say('Per seat?')
  await ana.write('compress', summaryOf('Ana asked.', { 'Phase 2 — Tills': 'Tills.' }))
  // The final summary has one phase fewer than the checkpoint.
  await ana.write('close', finalOf('Ana asked.'))
  const { session } = await bo.newSession({ workspace: 'shop', topic: 'tiers', goal: 'Tiers', prior: 1 })
  await bo.say('Three.', { session })
  const links = ['[[session-001#phase-2]]', '[[session-001_pricing#phase-1|seats]]', `[[${block}]]`]
  await bo.write('compress', summaryOf(`Bo read ${links.join(', ')}.`), { session })

  const notes = () => Object.entries(files()).filter(([path]) => /^shop\/[^/]+\.md$/.test(path))
  const before = notes()
  await bo.say('Or four, after [[_patterns]] and [[session-002#phase-9]].', { session })
  expect(notes()).toEqual(before)

  await bo.write('close', finalOf(`Bo read ${links.join(', ')}.`), { session })
  const { ticket } = await bo.reflect()
  await bo.reflect({ ticket, write: patternsOf('- In [[session-001]] and [[session-002#phase-1]].') })
  const opening = [...links, '[[session-001]]', '[[session-002#phase-1]]', '[[_patterns]]']
  expect(linksInVault(files())).toEqual({
    ...Object.fromEntries(opening.map((link) => [link, true])),
    '[[session-002#phase-9]]': false,
  })
})
