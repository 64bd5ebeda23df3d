import { stemmer } from 'stemmer'

const DERIVING =
  `e y i er ion ation ition ment ness iness ful iful ive ative al ial ity ility ize ization able ability ible
  ance ence ancy ency ant ent ement ous eous ism ate ator ic ical ional ational ality ionality ivity icity iveness eful ably ibly eable`.split(
    /\s+/,
  )
const INFLECTING = ['', 's', 'es', 'd', 'ed', 'ing', 'ings', 'ly']

/** Common words whose forms no ending leads to. Those that are also other words (`saw`, `left`) are left out. */
const IRREGULAR =
  `begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  child children, choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, feel felt,
  find found, fly flew flown, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
  go goes went gone, grow grew grown, hear heard, hide hid hidden, hold held, index indices, keep kept,
  know knew known, lose lost, make made, mean meant, meet met, pay paid, person people, run ran, see seen, sell sold,
  send sent, show shown, speak spoke spoken, spend spent, take took taken, teach taught, throw threw thrown,
  understand understood, win won, write wrote written`
    .split(',')
    .map((family) => family.trim().split(' '))
const PLAIN_FORM = new Map(IRREGULAR.flatMap((family) => family.map((form) => [form, family[0] as string])))

/** Longer than any English word. It also bounds the stemmer's regular expressions. */
const ENGLISH = /^[a-z]{2,30}$/

/** What the forms of one word have in common. */
export function stemOf(folded: string): string {
  return ENGLISH.test(folded) ? stemmer(PLAIN_FORM.get(folded) ?? folded) : folded
}

/** The words that share this one's stem. Spelling them out for a question spares stemming all that is searched. */
export function formsOf(folded: string): string[] {
  if (!ENGLISH.test(folded)) return [folded]
  const stem = stemOf(folded)
  const irregular = IRREGULAR.find(([plain = '']) => stemmer(plain) === stem) ?? []
  const shares = (form: string): boolean => stemmer(form) === stem
  const roots = [stem, stem.slice(0, -1), stem + stem.slice(-1)]
  const derived = roots.flatMap((root) => DERIVING.map((ending) => root + ending)).filter(shares)
  const inflected = [folded, ...roots, ...derived]
    .flatMap((base) => [base, base.replace(/e$/, ''), base.replace(/y$/, 'i')])
    .flatMap((base) => INFLECTING.map((ending) => base + ending))
  return [...new Set([folded, ...irregular, ...[...new Set(inflected)].filter(shares)])]
}
