import { CollabError } from '@collab-blocks/core'
import { printable } from '@collab-blocks/core/internal/text'
import type { Command } from 'commander'
import { dryRunText, publishedText, targetText } from '../publishing/publication-text.js'
import { action, warn } from '../terminal/action.js'

interface PublishFlags {
  repo?: string
  yes?: true
  dryRun?: true
}

export function addPublishCommand(program: Command): void {
  program
    .command('publish [workspace] [topic]')
    .description("Post a session's summary to GitHub Discussions, or update its post")
    .option('--repo <owner/name>', 'default: publish_repo, or else the git remote')
    .option('--dry-run', 'show the target and the text, and post nothing')
    .option('--yes', 'post without asking')
    .action(
      action<PublishFlags>(async ({ collab, args, flags, isInteractive }) => {
        if (args.length > 0 && flags.session !== undefined) {
          throw new CollabError('invalid-input', 'The session is named twice.', 'Leave out --session.')
        }
        const target = { session: args.length > 0 ? args.join('/') : flags.session, repo: flags.repo }
        if (flags.yes && !flags.dryRun) {
          const data = await collab.publish(target)
          return { data, text: publishedText(data) }
        }
        const plan = await collab.publish({ ...target, dryRun: true })
        if (flags.dryRun) return { data: plan, text: dryRunText(plan) }

        warn(plan.warnings)
        if (!isInteractive) {
          const remedy = 'Nothing was posted. Read the text with --dry-run, and post it with --yes.'
          throw new CollabError('needs-choice', `Publishing needs a yes.\n${targetText(plan)}`, remedy)
        }
        const { askYes } = await import('../terminal/prompts.js')
        if (!(await askYes(`${printable(targetText(plan))}\nPublish it?`)))
          return { data: {}, text: 'Nothing was posted.' }
        const data = await collab.publish({ ...target, approved: plan.fingerprint })
        const warnings = data.warnings.filter((warning) => !plan.warnings.includes(warning))
        return { data: { ...data, warnings }, text: publishedText(data) }
      }),
    )
}
