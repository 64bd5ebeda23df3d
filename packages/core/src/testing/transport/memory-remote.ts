import { hashOf } from '../../text/hash.js'
import { conflictCopyPath, type Transport } from '../../transport/index.js'
import { type MemoryFiles, transportOver } from './memory-transport.js'

export interface MemoryRemote {
  /** Another machine. It starts empty, and sees the remote's files once it pulls. */
  connect(): Transport
  /** Cuts off, or reconnects, one machine or else all of them. */
  setOffline(isOffline: boolean, machine?: Transport): void
  /** What the remote held after each push that it accepted, oldest first. */
  readonly history: readonly { note: string; files: ReadonlyMap<string, Uint8Array> }[]
}

/** A remote in memory that behaves as a git host does: it accepts a push only from a machine that is up to date. */
export function memoryRemote(): MemoryRemote {
  const history: { note: string; files: MemoryFiles }[] = []
  const cutOff = new Set<Transport | undefined>()
  const empty: MemoryFiles = new Map()
  const latest = (): MemoryFiles => history.at(-1)?.files ?? empty

  function connect(): Transport {
    const files: MemoryFiles = new Map()
    let base = empty
    const isOffline = (): boolean => cutOff.has(undefined) || cutOff.has(machine)
    const machine: Transport = {
      ...transportOver(files),
      hasRemote: true,
      async pull() {
        if (isOffline()) return { reached: false, changed: [] }
        const changed = takeIn(files, base, latest())
        base = latest()
        return { reached: true, changed }
      },
      async push(note) {
        if (differingPaths(base, files).length === 0) return 'sent'
        if (isOffline()) return 'offline'
        if (base !== latest()) return 'behind'
        base = new Map(files)
        history.push({ note, files: base })
        return 'sent'
      },
    }
    return machine
  }

  function setOffline(isOffline: boolean, machine?: Transport): void {
    if (isOffline) cutOff.add(machine)
    else if (machine) cutOff.delete(machine)
    else cutOff.clear()
  }

  return { connect, setOffline, history }
}

function takeIn(files: MemoryFiles, base: MemoryFiles, remote: MemoryFiles): string[] {
  const changed: string[] = []
  for (const path of differingPaths(base, remote)) {
    const [ours, theirs] = [files.get(path), remote.get(path)]
    if (isSame(ours, theirs)) continue
    if (ours && !isSame(ours, base.get(path))) {
      if (!theirs) continue
      const copy = conflictCopyPath(path, hashOf(ours, 8))
      files.set(copy, ours)
      changed.push(copy)
    }
    if (theirs) files.set(path, theirs)
    else files.delete(path)
    changed.push(path)
  }
  return changed
}

function differingPaths(a: MemoryFiles, b: MemoryFiles): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => !isSame(a.get(path), b.get(path)))
}

function isSame(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && Buffer.compare(a, b) === 0)
}
