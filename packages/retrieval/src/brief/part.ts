import { byteLength, clip, counted, quoteTeammate } from '@collab-blocks/core/internal/text'
import { sharesOf } from './shares.js'

/** One titled part of a text that has a budget. */
export interface Part {
  /** Its claim on the budget, against the other parts'. */
  weight: number
  /** Never more than `bytes`, and empty if nothing of it fits. */
  within(bytes: number): Fitted
}

export interface Fitted {
  text: string
  /** What did not fit, and the command that fetches it. */
  leftOut?: string | undefined
}

const GAP = 2
const LEFT_OUT = '## Left out'

export function joined(texts: readonly (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n')
}

/** The parts in order, and then what was left out. `first` takes what it needs ahead of the others. */
export function fitParts(parts: readonly Part[], bytes: number, first?: Part): string {
  const all = first ? [first, ...parts] : parts
  const whole = all.map((part) => part.within(bytes))
  const text = joined([...whole.map((fitted) => fitted.text), notesOf(whole)])
  if (byteLength(text) <= bytes) return text

  // A note is longest when all is left out, but for a few digits.
  const worstNotes = byteLength(notesOf(all.map((part) => part.within(0)))) + 20
  const roomForNotes = worstNotes <= bytes / 3 ? worstNotes : byteLength(SHORT_NOTE)
  let left = bytes - roomForNotes - GAP
  const take = (part: Part, share: number): Fitted => {
    const fitted = part.within(share - GAP)
    if (fitted.text !== '') left -= byteLength(fitted.text) + GAP
    return fitted
  }
  const fitted = first ? [take(first, left)] : []
  const demands = parts.map(({ weight }, index) => ({
    weight,
    bytes: byteLength(whole[index + fitted.length]?.text ?? '') + GAP,
  }))
  // Shares are worked out anew for each part, so that what one leaves unused goes to the later ones.
  fitted.push(...parts.map((part, index) => take(part, sharesOf(demands.slice(index), left)[0] ?? 0)))
  const notes = notesOf(fitted)
  return joined([
    ...fitted.map((one) => one.text),
    byteLength(notes) <= roomForNotes + left ? notes : SHORT_NOTE,
  ])
}

const SHORT_NOTE = 'More was left out: raise --budget.'

function notesOf(parts: readonly Fitted[]): string {
  const notes = parts.flatMap(({ leftOut }) => (leftOut === undefined ? [] : `- ${leftOut}`))
  return notes.length === 0 ? '' : [LEFT_OUT, ...notes].join('\n')
}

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

/** The greatest count up to `most` for which `fits` holds, or 0. */
export function mostThatFit(most: number, fits: (count: number) => boolean): number {
  if (most > 0 && fits(most)) return most
  let [low, high] = [0, most - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (fits(middle)) low = middle
    else high = middle - 1
  }
  return low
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
