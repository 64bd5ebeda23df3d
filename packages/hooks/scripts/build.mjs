// Runs after tsc. Bundles the bin, and one small CommonJS file for each event: those start faster than ES modules.
import { hashOf } from '@collab-blocks/core/internal/text'
import { bundle } from '../../../scripts/bundle.mjs'
import { HOOKS, scriptOf } from '../dist/events/hook-table.js'

await bundle({
  entryPoints: { 'collab-hooks': 'dist/bin/main.js' },
  outdir: 'dist/bundle',
  outExtension: { '.js': '.mjs' },
})

const commonJs = (contents, options) =>
  bundle({
    stdin: { contents, resolveDir: 'dist/events' },
    format: 'cjs',
    splitting: false,
    banner: {},
    // Turns `import()` into `require()`, which spares starting the ES module loader.
    supported: { 'dynamic-import': false },
    ...options,
  })

for (const event of new Set(HOOKS.map((row) => row.event))) {
  const { outputFiles } = await commonJs(
    `import { ${event} } from './handlers.js'
    import { runHook } from './run-hook.js'
    runHook('${event}', ${event}(), __dirname)`,
    { write: false },
  )
  const source = `(function (require, __dirname) {${outputFiles[0].text}})`
  await commonJs(
    `import { runCached } from './run-cached.js'
    runCached(${JSON.stringify(source)}, '${hashOf(source)}', require, __dirname)`,
    { outfile: `dist/bundle/${scriptOf(event)}` },
  )
}
