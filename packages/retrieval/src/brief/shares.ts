export interface Demand {
  bytes: number
  weight: number
}

/** Divides bytes by weight. What a demand does not need goes to the others. */
export function sharesOf(demands: readonly Demand[], bytes: number): number[] {
  const shares = demands.map(() => 0)
  let left = Math.max(0, bytes)
  let weights = demands.reduce((sum, { weight }) => sum + weight, 0)
  const modestFirst = [...demands.entries()].sort(([, a], [, b]) => a.bytes / a.weight - b.bytes / b.weight)
  for (const [index, demand] of modestFirst) {
    const share = Math.min(demand.bytes, Math.floor((left * demand.weight) / weights))
    shares[index] = share
    left -= share
    weights -= demand.weight
  }
  return shares
}
