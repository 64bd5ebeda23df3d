// Builds the page into one module of strings, which the server serves, an export copies, and a bundler carries along.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const folder = fileURLToPath(new URL('..', import.meta.url))

const { outputFiles, metafile } = await build({
  absWorkingDir: folder,
  entryPoints: [
    { in: 'page/main.tsx', out: 'page' },
    { in: 'page/styles/index.css', out: 'page' },
  ],
  outdir: 'dist',
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  // A page on disk may not load modules, nor fonts in some browsers.
  format: 'iife',
  loader: { '.woff2': 'dataurl' },
  target: ['chrome123', 'firefox120', 'safari17.5'],
  inject: ['page/buffer.ts'],
  // Core's hashing stands beside what the page uses, and is shaken out.
  external: ['node:crypto'],
  legalComments: 'none',
  logLevel: 'warning',
})

function licenceOf(library) {
  const { name, version, license } = JSON.parse(readFileSync(join(library, 'package.json'), 'utf8'))
  const file = readdirSync(library).find((name) => /^licen[cs]e/i.test(name))
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(library, file), 'utf8') : ''}`
}

const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs))
const libraries = new Set(
  bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
)
const assets = {
  ...Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
  'licenses.txt': [...libraries].map((library) => licenceOf(join(folder, library))).join('\n\n'),
}
writeFileSync(join(folder, 'dist', 'page-assets.js'), `export default ${JSON.stringify(assets)}\n`)
