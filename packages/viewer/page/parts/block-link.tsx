import type { ComponentChildren, VNode } from 'preact'
import { useContext } from 'preact/hooks'
import { RootContext } from '../data/use-document.js'
import { blockHref } from '../shell/route.js'

interface Props {
  session: string
  block: string | null
  class?: string
  children: ComponentChildren
}

/** Plain text where there is no block to open, as in an export without them. */
export function BlockLink({ session, block, class: className, children }: Props): VNode {
  const { hasBlocks } = useContext(RootContext)
  if (block === null || !hasBlocks) return <span class={className}>{children}</span>
  return (
    <a class={className} href={blockHref(session, block)}>
      {children}
    </a>
  )
}
