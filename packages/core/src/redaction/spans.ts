import type { RedactionCounts } from './redactor.js'

export const REDACTED = '[redacted by participant]'
const MARKER = /\[redacted(?: by participant|: [\w -]{1,40})\]/g

export interface Span {
  start: number
  end: number
}

export interface Credential extends Span {
  kind: string
}

interface Cut extends Span {
  marker: string
  /** Absent for the marker of an earlier redaction. */
  reason?: keyof RedactionCounts
}

/** Replaces the spans, and adds to `counts`. Spans that overlap become one marker, counted once. */
export function cutOut(
  text: string,
  found: { fenced: Span[]; echoes: Span[]; credentials: Credential[] },
  counts: RedactionCounts,
): string {
  if (found.fenced.length + found.echoes.length + found.credentials.length === 0) return text
  const cuts: Cut[] = [
    // Earlier markers take part so that they absorb what matches inside them, such as a fenced "participant".
    ...Array.from(text.matchAll(MARKER), ({ 0: marker, index: start }) => ({
      start,
      end: start + marker.length,
      marker,
    })),
    ...found.fenced.map((span): Cut => ({ ...span, marker: REDACTED, reason: 'fenced' })),
    ...found.echoes.map((span): Cut => ({ ...span, marker: REDACTED, reason: 'echoes' })),
    ...found.credentials.map(
      (span): Cut => ({ ...span, marker: `[redacted: ${span.kind}]`, reason: 'credentials' }),
    ),
  ].sort((a, b) => a.start - b.start || b.end - a.end)

  let result = ''
  let done = 0
  for (const { start, end, marker, reason } of cuts) {
    if (start >= done) {
      result += text.slice(done, start) + marker
      if (reason) counts[reason]++
    }
    done = Math.max(done, end)
  }
  return result + text.slice(done)
}
