/** A place in a numbered log. `log` tells it from a log that was wiped and begun again at the same address. */
export function cursorAt(log: string, seq: number): string {
  return `${log}@${seq}`
}

/** The number of the last message that a cursor has seen in this log. */
export function seqOf(cursor: string | undefined, log: string): number {
  const seq = cursor?.startsWith(`${log}@`) ? Number(cursor.slice(log.length + 1)) : 0
  return Number.isSafeInteger(seq) && seq > 0 ? seq : 0
}
