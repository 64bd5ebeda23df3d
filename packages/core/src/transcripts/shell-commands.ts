/** One simple command of a shell line. This is a reading for a summary, and nothing is ever run from it. */
export interface ShellCommand {
  program: string
  args: string[]
  writesFile: boolean
}

// What a line does shows in its start; the rest of a long one is a file's content.
const LONGEST_READ = 8000
const HEREDOC = /<<-? ?(['"]?)(\w+)\1(.*)\n[\s\S]*?(?:^\t*\2$|$(?![\s\S]))/gm
const TOKEN = /#.*|[\n;|()`]|&?>>?&?|&|(?:[^\s;|&()`>'"\\]|\\[\s\S]|'[^']*'?|"(?:[^"\\]|\\[\s\S])*"?)+/g
const SEPARATOR = /^[\n;|&()`]$/
const PREFIX =
  /^(?:\w+=|-|\d+[smh]?$|(?:sudo|env|time|timeout|nohup|command|xargs|npx|bunx|if|then|elif|else|while|do|[!{])$)/

function commandOf(tokens: string[]): ShellCommand[] {
  const words = tokens.map((token) => token.replace(/["']/g, ''))
  const start = words.findIndex((word) => !PREFIX.test(word))
  const [path, ...args] = start < 0 ? [] : words.slice(start)
  if (!path) return []
  const writesFile = tokens.some((token, at) => /^&?>>?$/.test(token) && !words[at + 1]?.startsWith('/dev/'))
  return [{ program: path.split(/[\\/]/).at(-1) ?? path, args, writesFile }]
}

export function shellCommandsIn(line: string): ShellCommand[] {
  const groups: string[][] = [[]]
  const script = line.slice(0, LONGEST_READ).replace(HEREDOC, '$3').replaceAll('\\\n', ' ')
  for (const token of script.match(TOKEN) ?? []) {
    if (SEPARATOR.test(token)) groups.push([])
    else if (!token.startsWith('#')) groups.at(-1)?.push(token)
  }
  return groups.flatMap(commandOf)
}

export function isCollab({ program, args }: ShellCommand): boolean {
  const script = /^node(?:\.exe)?$/.test(program) ? (args[0] ?? '') : program
  return /(?:^|[\\/])collab(?:-blocks|-hooks)?(?:\.(?:m?js|cmd))?$/.test(script)
}

const words = (list: string): Set<string> => new Set(list.split(' '))

const READERS = words(
  '[ [[ } ag awk basename bat cat cd cmp column comm cut date df diff dig dir dirname done du echo esac exit export false fd fi file find for grep head hexdump hostname id jq less ls lsof md5sum nl od pgrep popd printenv printf ps pushd pwd read readlink realpath rg sed seq set sha256sum sleep sort stat strings tail test tr tree true type uname uniq wc whereis which whoami xxd Get-ChildItem Get-Content Get-Location Select-Object Select-String Test-Path',
)
const READING_SUBCOMMANDS = words(
  'blame cat-file describe diff grep help info inspect list log logs ls ls-files ls-remote ls-tree merge-base outdated ps rev-list rev-parse search shortlog show status version view',
)
const HAS_SUBCOMMANDS = words(
  'apt brew bun cargo docker dotnet gh git go helm kubectl make npm pip pip3 pnpm poetry terraform uv yarn',
)

/** `commit` in `git -C app commit -m "…"`. */
export function subcommandOf({ program, args }: ShellCommand): string | undefined {
  if (!HAS_SUBCOMMANDS.has(program)) return undefined
  return args.find((arg, at) => /^[a-z][a-z-]*$/.test(arg) && !/^-[Ccw]$/.test(args[at - 1] ?? ''))
}

/** False for a program that is not known, since a line too many costs less than a change that nobody hears of. */
export function onlyReads(command: ShellCommand): boolean {
  const { program, args, writesFile } = command
  const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg))
  if (writesFile) return false
  if (program === 'sed') return !has(/^-[a-zA-Z]*i|^--in-place/)
  if (program === 'find') return !has(/^-delete$|^(?:rm|mv|cp|sed|chmod)$/)
  if (program === 'curl')
    return !has(/^-[a-zA-Z]*[XdFToO]|^--(?:request|data|json|form|upload|output|remote-name)/)
  if (READERS.has(program) || has(/^--(?:version|help|dry-run)$/)) return true
  const subcommand = subcommandOf(command) ?? ''
  const [next = ''] = args.slice(args.indexOf(subcommand) + 1)
  if (program === 'git' && /^(?:branch|remote|tag)$/.test(subcommand))
    return /^(?:-[avrl]+|--list|--show-current|)$/.test(next)
  if (program === 'gh' || subcommand === 'stash' || subcommand === 'worktree')
    return READING_SUBCOMMANDS.has(next)
  return READING_SUBCOMMANDS.has(subcommand) || (program === 'kubectl' && subcommand === 'get')
}
