import { quoteTeammate } from '@collab-blocks/core/internal/text'
import { expect, it } from 'vitest'
import { PAGE_BYTES, pageOf } from './pages.js'

it.each([
  ['lines', 'A line of 日本語\n'.repeat(3000)],
  ['one line', '😀'.repeat(15_000)],
])('pages %s with nothing lost, and keeps each page inside its quote', (_, words) => {
  const text = quoteTeammate('ana', words)
  const pages = [1, 2, 3].map((page) => pageOf(text, page))
  for (const page of pages) {
    expect(Buffer.byteLength(page)).toBeLessThan(PAGE_BYTES)
    expect(page).toMatch(/^<teammate from="ana">\n[^<]*<\/teammate>\n\n\[Page \d of 3/)
  }
  const bare = (paged: string) => paged.replace(/<[^>]*>|\[Page.*|\n/g, '')
  expect(pages.map(bare).join('')).toBe(bare(text))
  expect(pageOf(text, 'all')).toBe(text)
  expect(() => pageOf(text, 4)).toThrow('has 3 pages')
})
