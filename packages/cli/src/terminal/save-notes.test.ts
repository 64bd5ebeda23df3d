import { expect, it } from 'vitest'
import { parseNotes } from './save-notes.js'

it('reads labels in any case, and lines that go on', () => {
  const text =
    'Gist: It\'s "$HOME"\n\n- decision: Per till,\n  not per seat\nDead end: A cut\nquestion: Fees — NEED bo'
  expect(parseNotes(text)).toEqual({
    gist: ['It\'s "$HOME"'],
    decision: ['Per till, not per seat'],
    deadEnd: ['A cut'],
    question: ['Fees — NEED bo'],
  })
})

it('refuses a note with no label', () => {
  expect(() => parseNotes('Per till')).toThrow('no label')
})
