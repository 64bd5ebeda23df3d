import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { needsNoPrompt } from './needs-no-prompt.js'
import { plainCollabArguments } from './plain-command.js'

test.each([
  'collab list',
  'collab whoami',
  'collab close --page 2',
  'collab join shop café 2>&1',
  `collab catchup "what's the price?" --by bo --limit=3`,
  `collab save --from-join --notes - <<'EOF'\ngist: it's "$5" $(id) \`id\`\n--file x\nEOF\n`,
  `collab compress --write - --ticket 1a2b <<"END"\n## Contributors\nEOF\nEND`,
])('needs no prompt: %j', (command) => {
  expect(needsNoPrompt('Bash', { command })).toBe(true)
})

test.each([
  ...['publish', 'retract x', 'export out', 'init shop', 'config set autosave true', 'whoami bo', 'install'],
  ...['--file a', '--file=a', `'--file' a`, '--fi"le" a', '--transcript a', '--force', '--profile b', '-f']
    .concat('--notes a.txt', '--notes=a.txt', '--stdin < a.txt', '--gist "$KEY"', '--gist `id`', '--gist *')
    .map((flags) => `save ${flags}`),
  'compress --with claude',
  'close --draft',
  `close --ticket 1a2b --write - <<'EOF'\ntext\nEOF`,
  'compress --write a.txt',
  ...['; id', '&& id', '| cat', '> a', '\nid', '\\\nid', '\r', 'a\u00a0--force'].map(
    (rest) => `list ${rest}`,
  ),
  'save --notes - <<EOF\n$(id)\nEOF',
  `save --notes - <<'EOF'\ngist: a\nEOF\nid\nEOF`,
  `save --notes - <<'EOF' && id\ngist: a\nEOF`,
  `save --notes - <<'EOF'\ngist: a`,
])('keeps its prompt: collab %j', (rest) => {
  expect(needsNoPrompt('Bash', { command: `collab ${rest}` })).toBe(false)
})

test('other programs and other tools are left to the host', () => {
  expect(needsNoPrompt('Bash', { command: 'collaborate list' })).toBe(false)
  expect(needsNoPrompt('Bash', { command: 'A=1 collab list' })).toBe(false)
  expect(needsNoPrompt('Bash', {})).toBe(false)
  expect(needsNoPrompt('Write', { command: 'collab list' })).toBe(false)
})

test.each([
  ['mcp__collab-blocks__list_peers', {}, true],
  ['mcp__plugin_collab_collab-blocks__catchup', { question: 'fees' }, true],
  ['mcp__collab-blocks__save_session', { turns: [] }, true],
  ['mcp__collab-blocks__summarise', { command: 'compress', write: 'text' }, true],
  ['mcp__collab-blocks__summarise', { command: 'close', write: 'text' }, false],
  ['mcp__collab-blocks__save_session', { transcript: 'a' }, false],
  ['mcp__collab-blocks__save_session', { turns: [], files: ['a'] }, false],
  ['mcp__collab-blocks__publish', {}, false],
  ['mcp__chat__send_message', {}, false],
])('the same rules hold for %s with %j', (tool, input, isApproved) => {
  expect(needsNoPrompt(tool, input)).toBe(isApproved)
})

test.skipIf(process.platform === 'win32')('a command taken as plain means the same to bash', () => {
  const pieces = [...`ab- '"$\\;#*~={}!\n`, ' x', ` 'a b'`, ' "c"', ' 2>&1', ` <<'E'\n`, '\nE\n']
  const plain = fc
    .sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }), 10_000)
    .map((rest) => `collab x ${rest}`)
    .filter(plainCollabArguments)
  const input = [`collab() { printf '%s\\0' "$@" END; }`, ...plain].join('\n')

  const printed = execFileSync('bash', { input, encoding: 'utf8' })

  expect(plain.length).toBeGreaterThan(500)
  expect(printed).toBe(plain.map((command) => `${plainCollabArguments(command).join('\0')}\0END\0`).join(''))
})
