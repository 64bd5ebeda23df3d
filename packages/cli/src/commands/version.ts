import type { Command } from 'commander'
import { action } from '../terminal/action.js'

/** By package name. The bundler fills it in, since a bundle has no manifests beside it. */
declare const VERSIONS_JSON: string
const PACKAGE_VERSIONS: Record<string, string> = JSON.parse(VERSIONS_JSON)

export const CLI_VERSION = PACKAGE_VERSIONS['@collab-blocks/cli'] as string

export function addVersionCommand(program: Command): void {
  program
    .version(CLI_VERSION, '-V, --version', 'print the version')
    .command('version')
    .description('Show the version of each package')
    .action(
      action(async () => ({
        data: { version: CLI_VERSION, packages: PACKAGE_VERSIONS },
        text: Object.entries(PACKAGE_VERSIONS)
          .map(([name, version]) => `${name} ${version}`)
          .join('\n'),
      })),
    )
}
