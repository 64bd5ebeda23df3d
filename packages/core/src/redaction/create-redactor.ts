import { counted } from '../text/wording.js'
import { matchCredentials } from './credential-shapes.js'
import { createEchoFinder } from './echoes.js'
import { fencesIn, findFenced } from './fences.js'
import type { RedactionCounts, Redactor, RedactorOptions } from './redactor.js'
import { lintCredentials } from './secretlint.js'
import { cutOut } from './spans.js'

export function createRedactor({ fenced = [], fingerprints = [] }: RedactorOptions = {}): Redactor {
  const counts: RedactionCounts = { fenced: 0, echoes: 0, credentials: 0 }
  let unclosed = 0
  const echoes = createEchoFinder()
  for (const text of fenced) echoes.learn(text)
  for (const fingerprint of fingerprints) echoes.recall(fingerprint)

  async function redactOne(text: string): Promise<string> {
    const fences = fencesIn(text)
    if (fences.at(-1)?.isClosed === false) unclosed++
    const credentials = [...(await lintCredentials(text)), ...matchCredentials(text)]
    return cutOut(text, { fenced: fences, echoes: echoes.find(text), credentials }, counts)
  }

  return {
    async redact(texts) {
      for (const text of new Set(texts.flatMap(findFenced))) echoes.learn(text)
      const redacted: string[] = []
      for (const text of texts) redacted.push(await redactOne(text))
      return redacted
    },
    counts: () => ({ ...counts }),
    warnings: () =>
      unclosed === 0
        ? []
        : [
            `A \`<private>\` tag never closes in ${counted(unclosed, 'text')}, so all that follows it there is redacted.`,
          ],
    fingerprints: echoes.fingerprints,
  }
}
