import type { ComponentChildren, VNode } from 'preact'
import { useEffect } from 'preact/hooks'

interface HeadProps {
  title: string
  above?: ComponentChildren
  beside?: ComponentChildren
  children?: ComponentChildren
}

export function PageHead({ title, above, beside, children }: HeadProps): VNode {
  useEffect(() => {
    document.title = `${title} · Collab Blocks`
  }, [title])
  return (
    <header class="page-head">
      {above && <div class="crumbs">{above}</div>}
      <div class="page-title">
        <h1>{title}</h1>
        {beside}
      </div>
      {children}
    </header>
  )
}

export interface Choice {
  label: string
  href: string
  isCurrent: boolean
  count?: number
}

/** Links to the parts of a page (`tabs`), or to ways of seeing one part (`chips`). */
export function Choices({ kind, label, of }: { kind: 'tabs' | 'chips'; label: string; of: Choice[] }): VNode {
  return (
    <nav class={kind} aria-label={label}>
      {of.map(({ label, href, isCurrent, count }) => (
        <a key={href} href={href} aria-current={isCurrent && 'page'}>
          {label} {count !== undefined && <span class="count">{count.toLocaleString()}</span>}
        </a>
      ))}
    </nav>
  )
}

interface PanelProps {
  title: ComponentChildren
  count?: number
  children: ComponentChildren
}

export function Panel({ title, count, children }: PanelProps): VNode {
  return (
    <section class="panel">
      <header class="panel-head">
        <h2>
          {title} {count !== undefined && <span class="count">{count.toLocaleString()}</span>}
        </h2>
      </header>
      {children}
    </section>
  )
}
