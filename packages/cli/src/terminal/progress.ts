import { printable } from '@collab-blocks/core/internal/text'

const CLEAR_LINE = '\r\u001b[K'

/** One line on a terminal that says what is going on, and is gone when the work is. */
export function createProgress(): { show(message: string): void; clear(): void } {
  let isShown = false
  return {
    show(message) {
      if (!process.stderr.isTTY) return
      isShown = true
      // The cursor goes back to the start, so that a prompt or a streamed line overwrites this one.
      process.stderr.write(`${CLEAR_LINE}${printable(message)}…\r`)
    },
    clear() {
      if (isShown) process.stderr.write(CLEAR_LINE)
    },
  }
}
