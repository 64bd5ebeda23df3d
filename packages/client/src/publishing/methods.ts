import type { Operation, Warned } from '../context/operation.js'
import type { Publication, PublishOptions } from './publish.js'

export interface PublishingMethods {
  /** Posts a session's summary to GitHub Discussions, or updates its post. It never asks: see `dryRun`. */
  publish(options?: PublishOptions): Promise<Publication & Warned>
}

export function publishingMethods(operation: Operation): PublishingMethods {
  return { publish: operation(async () => (await import('./publish.js')).publish) }
}
