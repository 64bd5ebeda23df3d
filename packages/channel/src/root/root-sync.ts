import { setTimeout } from 'node:timers/promises'
import type { Transport } from '@collab-blocks/core'

const DEADLINE_MS = 10_000

/** How changes reach the other machines. A program that also writes other files passes its own, with its lock. */
export interface RootSync {
  /** False if the remote is out of reach. */
  pull(): Promise<boolean>
  /** Makes a change and sends it. False if it could not be sent yet. */
  write(note: string, change: () => Promise<void>): Promise<boolean>
}

export function plainSync(transport: Transport): RootSync {
  const pull = async (): Promise<boolean> => (await transport.pull()).reached
  return {
    pull,
    async write(note, change) {
      await change()
      const deadline = Date.now() + DEADLINE_MS
      for (let attempt = 0; Date.now() < deadline; attempt++) {
        const result = await transport.push(note)
        if (result !== 'behind') return result === 'sent'
        await setTimeout(Math.random() * Math.min(1000, 10 * 2 ** attempt))
        await pull()
      }
      return false
    },
  }
}
