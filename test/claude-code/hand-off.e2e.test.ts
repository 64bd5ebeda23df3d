import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { summaryOf } from '../journey/team.fixture.js'
import { newMachine } from '../support/person.js'
import { filesBelow, scratchFolder } from '../support/scratch.js'
import { bash } from './mock-model.js'
import { blocksBelow, buildPlugin, heredoc, installPlugin, runInstall, teammate } from './team.js'
import { withClaude } from './with-claude.js'

const SECRET = 'hunter2-9f3k1x'
const GIST = `It's "per till": $5, not $(id) or \`id\``
const save = (gist = 'Talk') => heredoc('collab save --notes -', `gist: ${gist}`)
const tokensOf = (text: string) => Buffer.byteLength(text) / 4
const start = (topic: string) => heredoc(`collab new shop ${topic} --goal -`, `Settle ${topic}`)

describe.each([
  ['collab install', runInstall],
  ['the plugin from a git repo', installPlugin],
])('through %s', (_, install) => {
  test('a conversation is handed to a colleague, without its secret and without a prompt', async () => {
    const root = scratchFolder()
    const [ana, bo] = [await teammate('ana', root, install), await teammate('bo', root, install)]

    const started = await ana.say('/collab new shop pricing', [start('pricing')])
    const resume = started.id
    const talked = await ana.say(
      `Per seat? The key is <private>${SECRET}</private>`,
      [`Per till. I saw ${SECRET}.`],
      {
        resume,
      },
    )
    const notes = `gist: ${GIST}\ndecision: Charge per till\nquestion: Irish card fees — NEED bo !high`
    const saved = await ana.say('/collab save', [heredoc('collab save --notes -', notes)], { resume })
    const joined = await bo.say('/collab join shop pricing', [bash('collab join shop pricing')])

    expect([started, saved, joined].flatMap(({ denied }) => denied)).toEqual([])
    expect(saved.seen).toContain('The command copies the conversation itself')
    expect(tokensOf(saved.seen) - tokensOf(talked.seen)).toBeLessThan(1500)
    for (const said of ['Per seat?', 'Per till.', 'Charge per till', 'Irish card fees']) {
      expect(joined.toolResults.at(-1)).toContain(said)
    }
    expect(blocksBelow(root).replaceAll("''", "'")).toContain(GIST)
    expect(blocksBelow(root)).not.toContain('/collab')
    expect(JSON.stringify(filesBelow(root)) + joined.seen).not.toContain(SECRET)

    const next = await bo.say('catch me up', [{ tool: 'Skill', input: { skill: 'collab' } }])
    expect(next.denied).toEqual([])
    expect(next.seen).toContain('The command copies the conversation itself')
    expect(next.seen).toMatch(/<teammate from="ana">\nIrish card fees/)
    expect(next.init.mcp_servers).toMatchObject([{ status: 'connected' }])
    expect((await bo.run(['doctor'])).stdout).not.toMatch(/^(fail|warn)/m)
  })

  test('two conversations in one directory, and two profiles, stay apart', async () => {
    const [root, clientRoot] = [scratchFolder(), scratchFolder()]
    const ana = await teammate('ana', root, install)
    const cwd = join(ana.home, 'client')
    mkdirSync(cwd)
    await ana.text(['init', 'shop', '--drive', clientRoot, '--profile', 'client'], { cwd })

    const talks = []
    for (const [topic, where] of [['pricing'], ['stock'], ['merger', cwd]]) {
      const { id, seen } = await ana.say('/collab new', [start(topic)], { cwd: where })
      talks.push({ topic, seenAtStart: seen, options: { resume: id, cwd: where } })
    }
    for (const { topic, options } of talks) await ana.say(`TALK-${topic}`, [], options)
    for (const { options } of talks) await ana.say('/collab save', [save()], options)

    const talkIn = (folder: string) => blocksBelow(folder).match(/TALK-\w+/g)
    expect(talkIn(join(root, 'shop/session-001_pricing'))).toEqual(['TALK-pricing'])
    expect(talkIn(join(root, 'shop/session-002_stock'))).toEqual(['TALK-stock'])
    expect(talkIn(clientRoot)).toEqual(['TALK-merger'])
    expect(talks[1].seenAtStart).toContain('session-001_pricing')
    expect(talks[2].seenAtStart).not.toContain('session-001_pricing')
    expect((await ana.say('hello')).seen).not.toContain('merger')
  })
})

test('the plugin and its marketplace pass validation', async () => {
  const { claude } = await withClaude(newMachine())
  const plugin = buildPlugin()
  for (const path of [plugin, join(plugin, '.claude-plugin/plugin.json')]) {
    expect(await claude(['plugin', 'validate', path])).toMatch(/Validation passed$/m)
  }
})

test('with both installed nothing fires twice, and after an uninstall the plugin takes over', async () => {
  const ana = await teammate('ana', scratchFolder())
  await installPlugin(ana)
  await ana.text(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  const greetings = async () => {
    const { hooks } = await ana.say('hello')
    return hooks.filter(({ hook_event }) => hook_event === 'SessionStart').map(({ stdout }) => stdout !== '')
  }

  expect((await greetings()).sort()).toEqual([false, true])
  await ana.text(['uninstall'])
  expect(await greetings()).toEqual([true])
})

test("what shares more than the conversation keeps its prompt, and the person's own rules hold", async () => {
  const ana = await teammate('ana', scratchFolder())
  writeFileSync(join(ana.project, '.env'), 'A=1')
  const commands = [
    ...['publish --yes', 'retract x', 'export out', 'init other', 'config set autosave true'],
    ...[
      'save --file .env',
      'save --transcript .env',
      'save --force',
      'close --draft',
      'list && touch x',
      'graph',
    ],
  ].map((rest) => `collab ${rest}`)

  const flags = ['--settings', JSON.stringify({ permissions: { deny: ['Bash(collab graph:*)'] } })]
  const { denied } = await ana.say('/collab', commands.map(bash), { flags })

  expect(denied.map(({ command }) => command)).toEqual(commands)
})

test('reading, searching and compressing need no prompt', async () => {
  const root = scratchFolder()
  const ana = await teammate('ana', root)
  const { id: resume } = await ana.say('/collab new', [start('pricing')])
  await ana.say('Is it "per seat"?', [save()], { resume })
  const handIn = ({ text }) =>
    heredoc(/^collab compress --ticket \S+ --write -/m.exec(text)[0], summaryOf("Ana's $5 seats failed."))
  const reads = ['list', 'history', 'refresh', 'catchup', 'catchup timeline', 'questions --for me', 'graph']

  const { denied, toolResults } = await ana.say(
    '/collab compress',
    [
      ...reads.map((rest) => bash(`collab ${rest}`)),
      heredoc('collab catchup -', 'what was said about "seats"?'),
      bash('collab compress'),
      handIn,
    ],
    { resume },
  )

  expect(denied).toEqual([])
  expect(toolResults.join('\n')).not.toMatch(/^error:/m)
  expect(toolResults.at(-3)).toContain('per seat')
  expect(filesBelow(root)['shop/session-001_pricing/_summary.md']).toContain("Ana's $5 seats failed.")
})

test("an MCP tool needs no prompt, and redacts the calling conversation's secrets", async () => {
  const root = scratchFolder()
  const ana = await teammate('ana', root)
  await ana.text(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  const input = { session: 'shop/pricing', ask: `Who owns ${SECRET}?` }

  const { denied } = await ana.say(`<private>${SECRET}</private>`, [
    { tool: 'mcp__collab-blocks__questions', input },
  ])

  expect(denied).toEqual([])
  expect(blocksBelow(root)).toContain('Who owns [redacted by participant]?')
})

test('a fork stays in its session, and saves only what is new', async () => {
  const root = scratchFolder()
  const ana = await teammate('ana', root)
  const { id } = await ana.say('/collab new', [start('pricing')])
  await ana.say('TALK-first', [save()], { resume: id })
  await ana.say('/collab new', [start('stock')])

  const fork = await ana.say('TALK-forked', [save()], { resume: id, flags: ['--fork-session'] })

  expect(fork.id).not.toBe(id)
  expect(
    blocksBelow(join(root, 'shop/session-001_pricing'))
      .match(/TALK-\w+/g)
      ?.sort(),
  ).toEqual(['TALK-first', 'TALK-forked'])
})

test('after a compaction the model is told its session again', async () => {
  const ana = await teammate('ana', scratchFolder())
  const { id: resume } = await ana.say('/collab new', [start('pricing')])
  await ana.say('/compact', ['<summary>We talked.</summary>'], { resume })

  const { seen } = await ana.say('go on', [], { resume })

  expect(seen).not.toContain('Settle pricing\nCOLLAB_END')
  expect(seen).toContain('This conversation is in shop/session-001_pricing')
})

test('the command that the next start shows saves the conversation that ended unsaved', async () => {
  const root = scratchFolder()
  const ana = await teammate('ana', root)
  const { id } = await ana.say('TALK-before', [start('pricing')])
  await ana.say('TALK-stranded', [], { resume: id })

  const runShown = ({ text }) => bash(/collab save --transcript .*/.exec(text)?.[0] ?? 'false')
  await ana.say('yes, save it', [runShown], { flags: ['--allowedTools', 'Bash'] })

  expect(blocksBelow(root)).toContain('TALK-stranded')
})

test('autosave saves a conversation that ends, from the join onward', async () => {
  const root = scratchFolder()
  const ana = await teammate('ana', root)
  await ana.text(['config', 'set', 'autosave', 'true'])
  const { id } = await ana.say('TALK-before')
  await ana.say('/collab new', [start('pricing')], { resume: id })
  await ana.say('TALK-after', [], { resume: id })

  await expect.poll(() => blocksBelow(root), { timeout: 30_000 }).toContain('TALK-after')
  expect(blocksBelow(root)).not.toContain('TALK-before')
})
