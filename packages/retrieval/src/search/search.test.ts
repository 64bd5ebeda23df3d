import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { bestPassage, PASSAGE_BYTES, parseQuery, rank, wordCodes } from './index.js'

type Entry = string | { text: string; who?: string; when?: string }

/** The indexes of the entries that match, best first. */
function search(question: string, entries: Entry[]) {
  const documents = entries.map((entry, index) => {
    const { text, who = 'ana', when = '2026-01-01' } = typeof entry === 'string' ? { text: entry } : entry
    return { index, who, when: Date.parse(when), words: wordCodes([Buffer.from(text)]) }
  })
  return [...rank(parseQuery(question), documents).documents].map(({ index }) => index)
}

function passage(question: string, texts: string[]) {
  const query = parseQuery(question)
  return bestPassage(texts, query, Array(query.terms).fill(1))
}

const filler = (words: number) => 'lorem ipsum '.repeat(words / 2)

describe('matching', () => {
  it.each([
    ['http header', 'call parseHTTPHeader first'],
    ['parseHTTPHeader', 'parse_http_header()'],
    ['github', 'It is on GitHub.'],
    ['GitHub', 'it is on github'],
    ['sha', 'use SHA256'],
    ['定价', '我们讨论了定价策略'],
    ['税', '含税价格'],
    ['価格設定', '新しい価格設定について話しました'],
    ['サーバー', '新しいサーバーを使う'],
    ['redis', '我们用Redis做缓存'],
    ['가격', '가격은 매장마다 다릅니다'],
    ['cafe', 'the Café chain'],
    ['cafe', 'the Cafe\u0301 chain'],
    ['café', 'the CAFE chain'],
    ['strasse', 'in der Straße'],
    ['lodz', 'Łódź'],
    ['цена', 'ЦЕНА за кассу'],
    ['pricing', 'we priced it'],
    ['retry', 'it retries'],
    ['stop', 'it stopped'],
    ['migrate', 'two migrations'],
    ['buy', 'she bought it'],
    ['the who', 'a song by The Who'],
    ['c++ (.*', 'written in C'],
    ['tills', '\ufeff“tills”\r\n'],
  ])('finds %j in %j', (question, text) => {
    expect(search(question, ['nothing here', text])).toEqual([1])
  })

  it.each([
    ['art', 'start the article'],
    ['定价', '价格一定'],
    ['パス', 'バス'],
    ['what was said about the tills', 'what was said about the rest'],
    ['?!', 'anything?!'],
  ])('does not find %j in %j', (question, text) => {
    expect(search(question, [text])).toEqual([])
  })

  it('finds a word after any bytes, valid or not', () => {
    fc.assert(
      fc.property(fc.uint8Array(), (noise) => {
        const words = wordCodes([Buffer.concat([noise, Buffer.from(' till')])])
        expect(words.at(-1)).toBe(wordCodes([Buffer.from('till')])[0])
      }),
    )
  })

  it('gives the same codes by the quick way as by the plain one, which also reports spans', () => {
    const piece = fc.constantFrom(
      'a',
      'word',
      'Word',
      'HTTP',
      'I',
      '7',
      ' ',
      '. ',
      '\n',
      '## Human\n',
      '#',
      'é',
      '’',
      '定',
    )
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        const bytes = Buffer.from(pieces.join(''))
        expect(wordCodes([bytes])).toEqual(wordCodes([bytes], []))
      }),
      { numRuns: 500 },
    )
  })

  it('keeps every word of the densest text, past the size of a slab', () => {
    expect(wordCodes([Buffer.from('a1 '.repeat(400_000))])).toHaveLength(1_200_000)
  })

  it('refuses a question that is a whole document', () => {
    expect(() => parseQuery('till '.repeat(1000))).toThrow(/longer than 2000/)
  })
})

describe('ranking', () => {
  it('puts a rare word above a common one', () => {
    expect(search('till refund', ['till', 'till', 'refund', 'till'])[0]).toBe(2)
  })

  it('puts a phrase above its words in another order', () => {
    expect(search('card fees', ['fees card', 'card fees'])).toEqual([1, 0])
  })

  it('puts words that are close above the same words far apart', () => {
    const texts = [`fees ${filler(200)} card`, `fees card ${filler(200)}`]
    expect(search('card fees', texts)).toEqual([1, 0])
  })

  it('prefers the author that the question names', () => {
    const entries = ['bo', 'ana-maría', 'cy'].map((who) => ({ text: 'refunds', who }))
    expect(search('what did Maria say about refunds', entries)[0]).toBe(1)
  })

  it.each(['on 14 March', 'on March 14th, 2026', 'on 2026-03-14', 'in March', 'in Mar 2026', 'on 12 Mar'])(
    'prefers what was said %s',
    (date) => {
      const entries = ['2026-02-01', '2026-03-14', '2026-05-20'].map((when) => ({ text: 'refunds', when }))
      expect(search(`refunds ${date}`, entries)[0]).toBe(1)
    },
  )

  it('does not take the verb "may" for a month, and puts the newest of equals first', () => {
    const entries = ['2026-05-10', '2026-08-01'].map((when) => ({ text: 'refunds', when }))
    expect(search('who may give refunds', entries)).toEqual([1, 0])
  })

  it('returns every match once, however many there are', () => {
    const texts = Array.from({ length: 500 }, (_, index) => `till ${filler(2 * index)}`)
    expect(search('till', texts)).toEqual([...texts.keys()])
  })
})

describe('a passage', () => {
  it('is the stretch with most of the question, cut between words', () => {
    const found = passage('card fees', ['a card', `card ${filler(200)}the card fees are 2% ${filler(200)}`])
    expect(found?.index).toBe(1)
    expect(found?.text).toMatch(/^…(lorem |ipsum )+the card fees are 2%( lorem| ipsum)+…$/)
  })

  it('is absent when nothing matches', () => {
    expect(passage('fees', ['card'])).toBeUndefined()
  })

  it('is one short line of whole, printable characters that holds the match', () => {
    const around = fc.string({
      unit: fc.constantFrom('a', ' ', '\n', '价', '😀', 'é', '\x1b'),
      size: 'large',
    })
    fc.assert(
      fc.property(around, around, (before, after) => {
        const text = passage('定税', [`${before}定税${after}`])?.text ?? ''
        expect(text).toContain('定税')
        expect(text).not.toMatch(/[\p{Cc}\ufffd]/u)
        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(PASSAGE_BYTES + 6)
      }),
    )
  })
})
