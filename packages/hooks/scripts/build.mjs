// Runs after tsc. Bundles the bin, and one small CommonJS file for each event: those start faster than ES modules.
import { bundle } from '../../../scripts/bundle.mjs'
import { HOOKS, scriptOf } from '../dist/events/hook-table.js'

await bundle({
  entryPoints: { 'collab-hooks': 'dist/bin/main.js' },
  outdir: 'dist/bundle',
  outExtension: { '.js': '.mjs' },
})

for (const event of new Set(HOOKS.map((row) => row.event))) {
  const contents = `import { ${event} } from './handlers.js'
    import { runHook } from './run-hook.js'
    runHook('${event}', ${event}(), __dirname)`
  await bundle({
    stdin: { contents, resolveDir: 'dist/events' },
    outfile: `dist/bundle/${scriptOf(event)}`,
    format: 'cjs',
    splitting: false,
    banner: {},
    // Turns `import()` into `require()`, which spares starting the ES module loader.
    supported: { 'dynamic-import': false },
  })
}
