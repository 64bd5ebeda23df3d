/** One word for bash or zsh, whatever it holds. The host's Bash tool is one of those on Windows too. */
export function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`
}
