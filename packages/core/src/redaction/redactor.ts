export interface RedactionCounts {
  fenced: number
  echoes: number
  credentials: number
}

export interface RedactorOptions {
  /** Text that was fenced elsewhere in the conversation, without its tags. */
  fenced?: Iterable<string>
  /** What `fingerprints()` returned for an earlier write of the same conversation. */
  fingerprints?: Iterable<string>
}

/** One redactor serves one write, and counts what it removed. */
export interface Redactor {
  /** Learns what is fenced in any of the texts, and then redacts them all. Each text is a turn of its own. */
  redact(texts: readonly string[]): Promise<string[]>
  counts(): RedactionCounts
  warnings(): string[]
  /** Lets a later process redact the same echoes, with no secret stored. Includes the ones passed in. */
  fingerprints(): string[]
}
