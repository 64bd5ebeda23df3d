import { memoryTransport } from '@collab-blocks/core/testing'

/** mulberry32 */
export function seeded(seed: number) {
  const next = () => {
    seed = (seed + 0x6d2b79f5) | 0
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed)
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const below = (bound: number) => Math.floor(next() * bound)
  return { below, chance: (odds: number) => next() < odds, pick: (items) => items[below(items.length)] }
}

export const COPY_NAMES = {
  Dropbox: (n) => ` (Bo's conflicted copy 2026-03-14 ${n})`,
  OneDrive: (n) => `-LAPTOP-${n}`,
  iCloud: (n) => ` ${n + 1}`,
  'Google Drive': (n) => ` (${n})`,
  Syncthing: (n) => `.sync-conflict-20260314-142001-ABCDEF${n}`,
  git: (n) => ` (conflicted copy 1a2b3c4${n})`,
}

/**
 * A folder on several machines, and a service that syncs it one file at a time, in any order, also in the middle of
 * a command. A file may show cut short before it is whole. Of two changes made side by side, one becomes a conflict copy.
 */
export function simulatedCloud(random: ReturnType<typeof seeded>, count: number) {
  const copyName = random.pick(Object.values(COPY_NAMES).slice(0, -1))
  const none = { bytes: undefined, clock: Array(count).fill(0) }
  const machines = Array.from({ length: count }, () => ({ disk: memoryTransport(), known: new Map() }))
  const isAhead = (a, b) => a.clock.some((tick, index) => tick > b.clock[index])
  const copies = new Map()
  let isPaused = false

  async function put(at, path, version) {
    const { disk, known } = machines[at]
    known.set(path, version)
    await (version.bytes ? disk.replace(path, version.bytes) : disk.remove(path))
  }

  function change(at, path, bytes) {
    const { clock } = machines[at].known.get(path) ?? none
    return put(at, path, { bytes, clock: clock.with(at, clock[at] + 1) })
  }

  function due() {
    return machines.flatMap(({ known }, from) =>
      [...known].flatMap(([path, version]) =>
        machines.flatMap((other, to) =>
          isAhead(version, other.known.get(path) ?? none) ? [{ from, to, path }] : [],
        ),
      ),
    )
  }

  async function deliver({ from, to, path }, mayCut) {
    const [theirs, ours] = [from, to].map((at) => machines[at].known.get(path) ?? none)
    if (!isAhead(theirs, ours)) return
    if (!isAhead(ours, theirs)) {
      if (!mayCut || !theirs.bytes || !random.chance(0.1)) return put(to, path, theirs)
      // What the cut file hides is older than the source's, so the service has nothing of it to keep.
      return machines[to].disk.replace(path, theirs.bytes.slice(0, random.below(theirs.bytes.length - 2)))
    }
    const clock = theirs.clock.map((tick, index) => Math.max(tick, ours.clock[index]))
    const [winner, loser] = [theirs.bytes, ours.bytes].filter(Boolean).sort(Buffer.compare)
    await put(to, path, { bytes: winner, clock: clock.with(to, clock[to] + 1) })
    if (!loser || Buffer.compare(winner, loser) === 0) return
    copies.set(path, (copies.get(path) ?? 0) + 1)
    await change(to, path.replace(/(?=\.\w+$)/, copyName(copies.get(path))), loser)
  }

  async function step(files = 1) {
    const waiting = due()
    for (let left = files; left > 0 && waiting.length > 0; left--) await deliver(random.pick(waiting), true)
  }

  const transports = machines.map(({ disk }, at) => {
    const meanwhile = (look) => async (path) => {
      if (!isPaused && random.chance(0.02)) await step()
      return look(path)
    }
    return {
      ...disk,
      list: meanwhile(disk.list),
      read: meanwhile(disk.read),
      async create(path, bytes) {
        if (await disk.read(path)) return false
        await change(at, path, bytes)
        return true
      },
      replace: (path, bytes) => change(at, path, bytes),
      remove: (path) => change(at, path, undefined),
    }
  })

  return {
    transports,
    /** Lets some files through. */
    drift: () => step(random.below(40)),
    async drain() {
      for (let waiting = due(); waiting.length > 0; waiting = due())
        for (const delivery of waiting) await deliver(delivery, false)
    },
    /** Holds the files still, for a look at one moment's state. */
    async still(look) {
      isPaused = true
      await look().finally(() => {
        isPaused = false
      })
    },
  }
}
