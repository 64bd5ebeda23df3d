import { byteLength, clip, counted, quoteTeammate } from '@collab-blocks/core/internal/text'
import { mostThatFit, type Part } from './part.js'

export interface Line {
  by: string | null
  text: string
}

/** Teammates' lines, in one frame under a title. */
export function quotedList(title: string, lines: readonly Line[]): string {
  const names = [...new Set(lines.map(({ by }) => by ?? 'the team'))]
  const from = names.join(', ').length > 60 ? 'the team' : names.join(', ')
  return `${title}\n${quoteTeammate(from, lines.map(({ text }) => `- ${text}`).join('\n'))}`
}

export interface ListSpec<Item> {
  title: string
  weight: number
  items: readonly Item[]
  /** `cut` shortens the part of a line that is a teammate's own wording. */
  line(item: Item, cut: (text: string) => string): Line
  /** Which end stays when not all fit. */
  keep: 'first' | 'last'
  /** The lengths to which wordings are cut, tried in turn until all the items fit. */
  cuts?: readonly number[]
  noun: string
  command: string
  /** Told of the items that each call of `within` shows. */
  onShown?(items: readonly Item[]): void
}

export function listPart<Item>(spec: ListSpec<Item>): Part {
  const { title, weight, items, keep, cuts = [500], noun, command } = spec
  const inOrder = <Kept>(kept: Kept[]): Kept[] => (keep === 'first' ? kept : kept.reverse())
  const byPriority = inOrder([...items])
  const wordings = cuts.map((cutAt) => linesThatMayFit(byPriority, spec.line, cutAt))
  return {
    weight,
    within(bytes) {
      let shown: CutLine[] = []
      const render = (lines: CutLine[]): string => quotedList(title, inOrder([...lines]))
      for (const linesWithin of wordings) {
        const lines = linesWithin(bytes)
        const fits = (count: number): boolean => byteLength(render(lines.slice(0, count))) <= bytes
        shown = lines.slice(0, mostThatFit(lines.length, fits))
        if (shown.length === items.length) break
      }
      const count = shown.length
      spec.onShown?.(inOrder(byPriority.slice(0, count)))
      const missing =
        count < items.length
          ? counted(items.length - count, noun)
          : shown.some(({ isCut }) => isCut) && `the end of a long ${noun}`
      return { text: count > 0 ? render(shown) : '', leftOut: missing ? `${missing}: ${command}` : undefined }
    },
  }
}

interface CutLine extends Line {
  isCut: boolean
  /** The bytes of its text and of all before it. */
  end: number
}

/** Words each item once, and none that lies beyond the room, however many there are. */
function linesThatMayFit<Item>(
  items: readonly Item[],
  line: ListSpec<Item>['line'],
  cutAt: number,
): (bytes: number) => CutLine[] {
  const lines: CutLine[] = []
  return (bytes) => {
    for (let end = lines.at(-1)?.end ?? 0; end <= bytes && lines.length < items.length; ) {
      let isCut = false
      const { by, text } = line(items[lines.length] as Item, (wording) => {
        isCut ||= byteLength(wording) > cutAt
        return clip(wording, cutAt)
      })
      end += byteLength(text)
      lines.push({ by, text, isCut, end })
    }
    return lines.filter(({ end }) => end <= bytes)
  }
}
