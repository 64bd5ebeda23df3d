import type { VNode } from 'preact'
import { nameOf } from '../text/title.js'

/** Neighbours are far apart, so that a small team is easy to tell apart. */
const HUES = [275, 165, 45, 345, 230, 115, 310, 195, 20, 80]
const AVATARS_SHOWN = 5

const hues = new Map<string, number>()

/** Gives these people their colours in a fixed order, so that they do not depend on which page was opened first. */
export function introduce(names: string[]): void {
  for (const name of names.toSorted()) colourOf(name)
}

/** A person keeps the colour that they were first given. */
export function colourOf(name: string): Record<string, string> {
  const hue = hues.get(name) ?? (HUES[hues.size % HUES.length] as number)
  hues.set(name, hue)
  return { '--hue': String(hue) }
}

export function Avatar({ name }: { name: string }): VNode {
  return <span class="avatar" style={colourOf(name)} data-initial={[...nameOf(name)][0]} aria-hidden="true" />
}

export function Person({ name }: { name: string }): VNode {
  return (
    <span class="person">
      <Avatar name={name} />
      {nameOf(name)}
    </span>
  )
}

export function People({ names }: { names: string[] }): VNode {
  const all = names.map(nameOf).join(', ') || 'Nobody yet'
  return (
    <span class="people" role="img" aria-label={all} title={all}>
      {names.slice(0, AVATARS_SHOWN).map((name) => (
        <Avatar key={name} name={name} />
      ))}
      {names.length > AVATARS_SHOWN && <span class="people-rest">+{names.length - AVATARS_SHOWN}</span>}
    </span>
  )
}
