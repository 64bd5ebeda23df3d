interface Arrow {
  from: string
  to: string
}

/** Each group of nodes that all lead to one another, in the order given. Listing every round trip would be exponential. */
export function cyclesAmong(ids: readonly string[], arrows: readonly Arrow[]): string[][] {
  const forward = neighbours(arrows, 'from', 'to')
  const backward = neighbours(arrows, 'to', 'from')
  const cycles: string[][] = []
  const grouped = new Set<string>()
  for (const id of ids) {
    if (grouped.has(id)) continue
    const [ahead, behind] = [reachable(id, forward), reachable(id, backward)]
    const group = ids.filter((other) => ahead.has(other) && behind.has(other))
    for (const member of group) grouped.add(member)
    if (group.length > 1) cycles.push(group)
  }
  return cycles
}

function neighbours(
  arrows: readonly Arrow[],
  tail: keyof Arrow,
  head: keyof Arrow,
): Map<string, Set<string>> {
  const next = new Map<string, Set<string>>()
  for (const arrow of arrows)
    next.set(arrow[tail], (next.get(arrow[tail]) ?? new Set<string>()).add(arrow[head]))
  return next
}

function reachable(start: string, next: Map<string, Set<string>>): Set<string> {
  const reached = new Set([start])
  // Iterating over a set also visits what is added on the way.
  for (const id of reached) for (const neighbour of next.get(id) ?? []) reached.add(neighbour)
  return reached
}
