// Made-up conversation with the statistics of real text: a Zipf vocabulary, identifiers, and some non-ASCII.

const SMALL_WORDS =
  'the to a and of is it that we in for this on with but not be if so as can are when or'.split(' ')
/** The words that questions are asked with. They are spread from the most common to the rare. */
const REAL_WORDS = `test file store price change server till card user error build release stock fees cache
  customer payment offline request migration timeout refund invoice database retry supplier header discount
  terminal journal rounding loyalty receipt barcode inventory reconciliation`.split(/\s+/)
const NOT_ASCII = ['café', 'naïve', '—', '“so”', '→', 'größe', '定价策略', 'サーバー', 'it’s', '✓']
const VOCABULARY = 50_000

/** Returns a function that writes about that many bytes of talk. The same seed gives the same text. */
export function talker(seed = 1) {
  let state = seed
  const random = () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
  const pick = (items) => items[Math.floor(random() * items.length)]
  const syllable = () => pick('bcdfghlmnprstvw') + pick('aeiou') + pick(['', '', 'n', 'r', 's', 't'])
  const vocabulary = Array.from({ length: VOCABULARY }, (_, rank) => {
    const syllables = rank < 300 ? 1 + (rank % 2) : 2 + (rank % 2)
    return SMALL_WORDS[rank] ?? Array.from({ length: syllables }, syllable).join('')
  })
  for (const [index, word] of REAL_WORDS.entries()) vocabulary[Math.round(30 * 1.2 ** index)] = word

  const capital = (word) => word[0].toUpperCase() + word.slice(1)
  const zipf = () => vocabulary[Math.floor(VOCABULARY ** random()) - 1]
  const word = () => {
    const roll = random()
    if (roll < 0.01) return pick(NOT_ASCII)
    if (roll < 0.02) return `\`${zipf()}${capital(zipf())}()\``
    if (roll < 0.03) return String(Math.floor(random() * 1000))
    return roll < 0.13 ? zipf() + pick(['s', 'ed', 'ing', ',']) : zipf()
  }
  return (bytes) => {
    let text = ''
    while (text.length < bytes) {
      text += `${capital(Array.from({ length: 6 + Math.floor(random() * 14) }, word).join(' '))}. `
    }
    return text.trimEnd()
  }
}
