import { readFileSync } from 'node:fs'

const FULL = '?full'

/**
 * An esbuild plugin. The MCP SDK needs all of zod. Given a copy of its own, it leaves the one that every command
 * loads with only what `zod/mini` uses here.
 */
export const ownZodForMcp = {
  name: 'own-zod-for-mcp',
  setup(build) {
    build.onResolve(
      { filter: /^zod(\/v4(\/core)?)?$|^\./ },
      async ({ path, kind, resolveDir, pluginData }) => {
        const isFull = path.startsWith('zod') || pluginData === FULL
        if (!isFull || pluginData === 'resolving') return undefined
        return { ...(await build.resolve(path, { kind, resolveDir, pluginData: 'resolving' })), suffix: FULL }
      },
    )
    build.onLoad({ filter: /[\\/]zod[\\/].*\.js$/ }, ({ path, suffix }) =>
      suffix === FULL ? { contents: readFileSync(path), pluginData: FULL } : undefined,
    )
  },
}
