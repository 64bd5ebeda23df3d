import type { Credential } from './spans.js'

type Rule = typeof import('@secretlint/secretlint-rule-preset-recommend')['rules'][number]
type Context = Parameters<Rule['create']>[0]
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0]

/**
 * The rules that we run, each with a hint: text that every one of its findings holds. Loading the rules costs
 * about as much as starting Node, and with no hint in a write they are not loaded.
 *
 * Left out: `filter-comments`, with which a "secretlint-disable" in a chat would turn the others off; `gcp`, which
 * reads files; and `basicauth`, `database-connection-string` and `privatekey`, for which our table finds more.
 */
export const SECRETLINT_RULES: Record<string, { kind: string; hint: RegExp }> = {
  aws: { kind: 'AWS key', hint: /secret_?access_?key/i },
  npm: { kind: 'npm token', hint: /npm_\w{36}/ },
  slack: { kind: 'Slack token', hint: /xox[a-z]-|xapp-|hooks\.slack\.com/i },
  openai: { kind: 'OpenAI key', hint: /T3BlbkFJ/ },
  anthropic: { kind: 'Anthropic key', hint: /sk-ant-api/ },
  linear: { kind: 'Linear key', hint: /lin_api_/ },
  sendgrid: { kind: 'SendGrid key', hint: /SG\.\w{1,128}\./ },
  shopify: { kind: 'Shopify token', hint: /shp[a-z]{2}_/ },
  github: { kind: 'GitHub token', hint: /gh[pousr]_\w{36}|github_pat_/ },
  '1password': { kind: '1Password token', hint: /ops_ey/ },
}

const ANY_HINT = new RegExp(
  Object.values(SECRETLINT_RULES)
    .map(({ hint }) => hint.source)
    .join('|'),
  'i',
)

/**
 * Calls the rules directly. Secretlint's own runner records every call in a process-wide profiler that is never
 * emptied, and builds messages that quote the secret.
 */
export async function lintCredentials(text: string): Promise<Credential[]> {
  if (!ANY_HINT.test(text)) return []
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend')
  const found: Credential[] = []
  for (const rule of rules) {
    const use = SECRETLINT_RULES[rule.meta.id.replace('@secretlint/secretlint-rule-', '')]
    if (!use?.hint.test(text)) continue
    const context: Context = {
      sharedOptions: {},
      ignore: () => {},
      createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
      report({ range: [start, end], message }) {
        // The AWS rule's range has the key's length, but starts at the name in front of the key.
        const { KEY: key } = (message.data ?? {}) as { KEY?: string }
        const shift = message.messageId === 'AWSSecretAccessKey' && key ? text.indexOf(key, start) - start : 0
        found.push({ start: start + shift, end: end + shift, kind: use.kind })
      },
    }
    const source = { content: text, filePath: 'turn.txt', ext: '.txt', getFilePath: () => 'turn.txt' }
    await rule.create(context, {}).file?.(source as Source)
  }
  return found
}
