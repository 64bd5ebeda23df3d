import { cpSync, existsSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, it } from 'vitest'
import { startGitHub } from '../publishing/github.fixture.js'
import { bareRepository, git } from '../support/git-remote.js'
import { newPerson } from '../support/person.js'
import { filesBelow, scratchFolder } from '../support/scratch.js'
import { finalOf, PRICING, patternsOf, summaryOf } from './team.fixture.js'

const SKILL_ROOT = fileURLToPath(new URL('../../../shared/data/skill-root/root', import.meta.url))

async function inSession(input: string, ...initFlags: string[]) {
  const ana = await newPerson('ana', ...initFlags)
  await ana.text(['new', 'shop', 'pricing', '--goal', 'Pick a price'])
  await ana.text(['save', '--stdin', '--question', 'Fees?'], { input })
  return ana
}

describe('the commands', () => {
  it('take a text from stdin or from its kept draft, and exit with 1 for a check and 2 for a wrong call', async () => {
    const ana = await inSession('Per seat?', '--drive', scratchFolder())
    const { ticket } = await ana.json(['compress'])
    const failed = await ana.run(['compress', '--ticket', ticket, '--write', '-'], {
      input: summaryOf('Nobody.'),
    })
    expect(failed).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('- ana saved to this session'),
    })

    const draft = /kept in (.*)/.exec(failed.stderr)[1]
    writeFileSync(draft, summaryOf('Ana asked.'))
    const [{ id }] = (await ana.json(['questions'])).openQuestions
    const said = await ana.text(['compress', '--ticket', ticket, '--write', draft, '--resolves', id])
    expect(said).toMatch(new RegExp(`a summary of 1 block.*Resolved: ${id}.*Written to`, 's'))
    expect(await ana.text(['summary'])).toMatch(/<teammate from="ana">.*Ana asked\./s)
    expect(await ana.text(['compress'])).toContain('Nothing to compress')

    for (const flags of [
      ['--write', '-'],
      ['--with', 'gpt'],
      ['--with', 'claude', '--draft'],
      ['--resolves', id],
    ]) {
      expect((await ana.run(['close', ...flags])).status, flags.join(' ')).toBe(2)
    }
    const misspelt = await ana.run(['close', '--with', 'claude', '--resolves', 'ffffff'], {
      env: { PATH: '' },
    })
    expect(misspelt.stderr).toContain('No open question')
    const withoutClaude = await ana.run(['close', '--with', 'claude'], { env: { PATH: scratchFolder() } })
    expect(withoutClaude).toMatchObject({ status: 1, stderr: expect.stringContaining('Install Claude Code') })
  })

  it('page long material by its ticket, so that a block which arrives meanwhile is not slipped in', async () => {
    const ana = await inSession(`${'A line of talk.\n'.repeat(2000)}THE-END`, '--drive', scratchFolder())
    const [, ...flags] = /with (--ticket) (\w+) (--page) (2)\./.exec(await ana.text(['compress']))
    await ana.text(['save', '--stdin'], { input: 'MEANWHILE' })
    const last = await ana.text(['compress', ...flags])
    expect(last).toMatch(new RegExp(`THE-END.*--ticket ${flags[1]} --write -`, 's'))
    expect(last).not.toContain('MEANWHILE')
  })

  it('lose nothing when two clones of a git root compress at the same moment', async () => {
    const remote = bareRepository()
    const ana = await inSession('Per seat?', '--git', remote)
    const bo = await newPerson('bo', '--git', remote)
    await bo.text(['join', 'shop', 'pricing'])
    const tickets = await Promise.all([ana, bo].map((one) => one.json(['compress'])))
    await Promise.all(
      [ana, bo].map((one, index) =>
        one.text(['compress', '--ticket', tickets[index].ticket, '--write', '-'], {
          input: summaryOf(`Ana, TEXT-${index}.`),
        }),
      ),
    )
    for (const text of [
      await ana.text(['join', 'shop', '1']),
      git(remote, ['show', `main:${PRICING}/_summary.md`]),
    ]) {
      expect(text.match(/TEXT-\d/g).sort()).toEqual(['TEXT-0', 'TEXT-1'])
    }
    expect(git(remote, ['ls-tree', '-r', '--name-only', 'main'])).not.toContain('conflict')
  })

  it('publish only with a yes, after naming the target and whether it is public', async () => {
    const github = await startGitHub({ visibility: 'PUBLIC' })
    const ana = await inSession('Per seat?', '--drive', scratchFolder())
    await ana.text(['compress', '--draft'])
    const publish = (...args) => ana.run(['publish', ...args, '--repo', 'acme/notes'], { env: github.env })

    expect(await publish()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/acme\/notes.*PUBLIC.*--yes/s),
    })
    expect((await publish('--dry-run', '--yes')).stdout).toMatch(/PUBLIC.*Nothing was posted.*Pick a price/s)
    expect(github.posts).toEqual([])
    const { url } = JSON.parse((await publish('shop', 'pricing', '--yes', '--json')).stdout)
    expect((await publish('shop', '--yes')).stdout).toContain(`Updated: ${url}`)
    await ana.text(['leave'])
    expect((await publish('shop', '--yes')).stderr).toContain('not joined a session of shop')
    expect(github.posts).toMatchObject([{ url }])
  })
})

describe.skipIf(!existsSync(SKILL_ROOT))('a root that the collab-session skill left', () => {
  async function opened() {
    const root = scratchFolder()
    cpSync(SKILL_ROOT, root, { recursive: true })
    return { root, bo: await newPerson('bo', '--drive', root) }
  }

  it('has its previews, its graph and its candidates, and reading them changes no file', async () => {
    const { root, bo } = await opened()
    const before = filesBelow(root)
    const { brief } = await bo.json(['join', 'shop', 'pricing'])
    expect(brief).toContain('Builds on: session-002')
    expect(brief).toMatch(/\[\[session-002#phase-2\]\]: .*commuting deltas/)
    expect(await bo.text(['graph', 'shop', '--mermaid'])).toContain('n2 -->|"phase-2"| n1')
    const { material } = await bo.json(['reflect', 'shop'])
    expect(material).toMatch(/## Repeated dead ends\n.*\n- \*\*.*row locks/i)
    expect(material).toMatch(/## Chronic blockers\n.*\n- \*\*Card terminal limits/)
    expect((await bo.json(['compress'])).included).toHaveLength(5)
    expect(filesBelow(root)).toEqual(before)
  })

  it('can be closed and reflected on', async () => {
    const { root, bo } = await opened()
    const write = async (args, input) =>
      bo.json([...args, '--ticket', (await bo.json(args)).ticket, '--write', '-'], { input })
    await write(['close', '--session', 'shop/3'], finalOf('Ana, Bo and Cy, after [[session-002#phase-2]].'))
    await write(
      ['reflect', 'shop'],
      patternsOf('- Row locks, in [[session-001]] and [[session-002#phase-1]].'),
    )
    const files = filesBelow(root)
    expect(files['shop/session-003_pricing/_final_summary.md']).toMatch(
      /forward\n\n- Card fees.*VAT.*yearly/s,
    )
    expect(files['shop/session-003_pricing/_final_summary.md']).not.toContain('Not yet merged')
    expect(files['shop/session-002.md']).toContain('\n## phase-2\n')
    expect((await bo.json(['graph', 'shop'])).broken).toEqual([])
  })
})
