import type { Profile } from '@collab-blocks/client/internal/machine'
import { type Mailbox, openMailbox } from '@collab-blocks/client/internal/mailbox'

/** Undefined for someone with no name, who is on no channel. */
export function mailboxOf({ stateFolder, identity }: Profile): Mailbox | undefined {
  const mailbox = openMailbox(stateFolder, identity)
  return mailbox.name ? mailbox : undefined
}
