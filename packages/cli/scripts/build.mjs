// Runs after tsc. The bundle needs nothing outside its folder: the plugin and the installer copy it whole.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { bundle } from '../../../scripts/bundle.mjs'

const manifests = readdirSync('..', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => JSON.parse(readFileSync(`../${name}/package.json`, 'utf8')))
const versions = Object.fromEntries(manifests.map(({ name, version }) => [name, version]))

await bundle({
  entryPoints: { collab: 'dist/main.js' },
  outdir: 'dist/bundle',
  define: { PACKAGE_VERSIONS: JSON.stringify(versions) },
})
writeFileSync('dist/bundle/package.json', '{ "type": "module" }\n')
cpSync('../hooks/dist/bundle', 'dist/bundle/hooks', { recursive: true })
cpSync('skills', 'dist/bundle/skills', { recursive: true })
