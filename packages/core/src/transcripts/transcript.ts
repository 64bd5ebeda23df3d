export type Agent = 'claude' | 'codex' | 'gemini'

/** The smallest piece of a conversation that is saved or not saved as a whole. */
export interface Utterance {
  /** The same in every copy of the record, also after a resume or a fork. Never derived from what was said. */
  id: string
  role: 'human' | Agent
  /** Word for word and not yet redacted, or one line for a tool call that changed something. */
  text: string
  isAction: boolean
  /** Where its record starts in the file, in bytes. */
  offset: number
  /** The host's clock, where it gives one. */
  at?: string
}

export interface Transcript {
  agent: Agent
  /** In order, without rewound turns, injected context, subagents or `/collab` exchanges. */
  utterances: Utterance[]
  /** What stood inside `<private>` anywhere in the file, also in records that are left out. */
  fenced: string[]
  /** The files that the conversation wrote or edited, each with the utterance that last did. */
  files: { path: string; utterance: string }[]
  /** The conversation's working directory, where the host gives one. */
  cwd?: string
  warnings: string[]
}

/** Takes a file in chunks that may end anywhere, and holds on only to what a save needs. */
export interface TranscriptReader {
  push(chunk: Uint8Array): void
  /** Throws `invalid-input` if the file is no transcript of a known agent. */
  finish(): Transcript
}
