import { FILE_CHECKS } from './file-checks.js'
import { REMOTE_CHECKS } from './remote-checks.js'
import type { TransportCase, TransportSite } from './site.js'

/**
 * The contract of a `Transport` as named cases, for any test runner:
 * `for (const { name, run } of transportConformance(setUp)) test(name, run)`.
 * `hasRemote` is the transport's own, and defaults to true as that does.
 */
export function transportConformance(
  setUp: () => TransportSite | Promise<TransportSite>,
  { hasRemote = true }: { hasRemote?: boolean } = {},
): TransportCase[] {
  const checks = hasRemote ? { ...FILE_CHECKS, ...REMOTE_CHECKS } : FILE_CHECKS
  return Object.entries(checks).map(([name, check]) => ({
    name,
    async run() {
      const site = await setUp()
      try {
        await check(site)
      } finally {
        await site.tearDown?.()
      }
    },
  }))
}
