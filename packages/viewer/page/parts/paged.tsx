import type { VNode } from 'preact'
import { useState } from 'preact/hooks'

const PAGE = 30

interface Props<Item> {
  items: Item[]
  class: string
  /** Returns an `<li>`. */
  children(item: Item, index: number): VNode
}

/** A list that starts with its first items, so that a long history is as quick to show as a short one. */
export function Paged<Item>({ items, class: className, children }: Props<Item>): VNode {
  const [count, setCount] = useState(PAGE)
  return (
    <>
      <ul class={className}>{items.slice(0, count).map(children)}</ul>
      {items.length > count && (
        <button type="button" class="button more" onClick={() => setCount(count * 3)}>
          Show more ({(items.length - count).toLocaleString()} left)
        </button>
      )}
    </>
  )
}
