import type { Credential } from './spans.js'

interface Shape {
  kind: string
  /** Its group `secret`, or else all of it, is redacted. */
  pattern: RegExp
  accepts?: (secret: string, match: RegExpExecArray) => boolean
}

const PLACEHOLDERS = [
  /^[$<{%[(*…~/]|^\.\.?[./]/, // a variable, a template, a mask or a path
  /^(.)\1*$|\.\.\.|…|xxxx|your|example|change_?me|placeholder|redacted/i,
  /^(?:my|the|db|new)?[-_]?(?:pass(?:word|wd)?|pwd|secret|token|(?:api[-_]?)?key)$/i,
  /^(?:true|false|null|none|undefined|string)$/i,
]
const CODE = [
  /^[a-z_][\w$]*(?:[[<]|(?:\??\.|::|->)[a-z_]+\b)|\(/i, // a call, an index or a member
  /^(?:big)?(?:u?int|float|utf|base|sha|md|bytes|oauth|argon|ed)\d/i, // a type or an algorithm
  /^[a-z_]*(?:token|secret|password|key)\d?[a-z_]*$|^0x[0-9a-f]{1,8}$/i, // a variable or a constant
]

const isFilledIn = (value: string): boolean => !PLACEHOLDERS.some((pattern) => pattern.test(value))
const isCode = (value: string): boolean => CODE.some((pattern) => pattern.test(value))
const looksGenerated = (value: string): boolean =>
  isFilledIn(value) && /\d/.test(value) && /[a-z]/i.test(value)

/** A name alone proves nothing: `password = input()` and `token: string` are code. */
function isAssignedSecret(value: string, { groups = {} }: RegExpExecArray): boolean {
  const { name = '', sign, quote } = groups
  if (!isFilledIn(value) || /^https?:|^[A-Z]+(?:_[A-Z]+)+$/.test(value) || (!quote && isCode(value)))
    return false
  const isPassword = /pass|pwd/i.test(name)
  const isSetting = name === name.toUpperCase() && (sign === '=' || !!quote)
  if (isSetting && (isPassword || value.length >= 8)) return true
  return value.length >= (isPassword ? 6 : 12) && !value.includes(' ') && looksGenerated(value)
}

// A key that is whole or cut off, with real or escaped line ends, in a quote, or with the headers of encryption.
const GAP = String.raw`(?:[\s>]|\\[nr])`
const PEM = [
  '-----BEGIN[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----',
  String.raw`(?:${GAP}{1,40}[A-Z][\w-]{1,20}: [^\n\\]{1,80}){0,4}`,
  `(?:${GAP}{0,40}[A-Za-z0-9+/=]{16,}){1,1000}`,
  `(?:(?:${GAP}{1,40}[A-Za-z0-9+/=]{1,15}){0,2}${GAP}{0,40}-----END[A-Z ]{0,40}-----)?`,
].join('')

const QUOTES = '"\'`'
const ASSIGNMENT = [
  '(?<name>pass(?:word|wd|phrase)|_pass|_pwd|secret|token|(?:api|access|secret|private)[_-]?key)',
  String.raw`["']?(?<sign>[ \t]{0,8}[:=][ \t]{0,8})(?<quote>[${QUOTES}])?`,
  String.raw`(?<secret>(?<=[${QUOTES}])[^\n${QUOTES}]{4,4096}(?=\k<quote>)`,
  String.raw`|(?<![${QUOTES}])[^\s${QUOTES}=:][^\s${QUOTES},;&]{2,4096}[^\s${QUOTES},;&.)}\]])`,
].join('')

const SHAPES: Shape[] = [
  { kind: 'private key', pattern: new RegExp(PEM, 'dg') },
  { kind: 'Anthropic key', pattern: /\bsk-ant-[a-z]{2,8}\d\d-[\w-]{20,}/dg },
  { kind: 'OpenAI key', pattern: /\bsk-(?:proj|svcacct|admin)-[\w-]{40,}/dg },
  { kind: 'AWS key', pattern: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg },
  { kind: 'GitLab token', pattern: /\bgl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w+)*/dg },
  { kind: 'Stripe key', pattern: /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/dg },
  { kind: 'Google key', pattern: /\b(?:AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w-]{30,})/dg },
  { kind: 'Hugging Face token', pattern: /\bhf_[A-Za-z0-9]{30,}/dg },
  { kind: 'Supabase key', pattern: /\b(?:sb_secret_[\w-]{20,}|sbp_[0-9a-f]{40})/dg },
  { kind: 'JWT', pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*/dg },
  {
    kind: 'token',
    pattern: /\bBearer {1,4}(?<secret>[\w~+/-][\w.~+/-]{14,}[\w~+/-]=*)/dgi,
    accepts: looksGenerated,
  },
  { kind: 'password', pattern: /\bAuthorization["']?: ?["']?Basic (?<secret>[A-Za-z0-9+/]{12,}=*)/dgi },
  {
    kind: 'password',
    pattern: /:\/\/[^\s:/@]{0,128}:(?<secret>[^\s/"'`]{1,256})@(?=[\w[])/dg,
    accepts: isFilledIn,
  },
  { kind: 'secret', pattern: new RegExp(ASSIGNMENT, 'dgi'), accepts: isAssignedSecret },
]

/** The credentials that secretlint's rules miss. */
export function matchCredentials(text: string): Credential[] {
  const found: Credential[] = []
  for (const { kind, pattern, accepts } of SHAPES) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices?.groups?.secret ?? [match.index, pattern.lastIndex]
      if (accepts?.(text.slice(start, end), match) ?? true) found.push({ start, end, kind })
    }
  }
  return found
}
