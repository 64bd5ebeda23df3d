import { counted } from '@collab-blocks/core/internal/text'
import { parseQuery, wordCodes } from '@collab-blocks/retrieval/internal/search'
import type { VNode } from 'preact'
import { useContext, useEffect, useState } from 'preact/hooks'
import type { SearchResult } from '../../src/documents/documents.js'
import { RootContext, useDocument } from '../data/use-document.js'
import { PageHead } from '../parts/heading.js'
import { Empty, Loaded } from '../parts/states.js'
import { Time } from '../parts/time.js'
import { blockHref, href } from '../shell/route.js'
import { nameOf, titleOf, topicOf, withoutMarks } from '../text/title.js'

const TYPING_PAUSE_MS = 150

type Hit = SearchResult['hits'][number]

export function SearchPage({ question: typed }: { question: string }): VNode {
  const { hasBlocks } = useContext(RootContext)
  const [question, setQuestion] = useState(typed.trim())
  useEffect(() => {
    const timer = setTimeout(() => setQuestion(typed.trim()), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])
  const result = useDocument('search', question || undefined)
  return (
    <>
      <PageHead title="Search">
        <p class="goal">
          Summaries, decisions, dead ends and questions{hasBlocks && ', and every saved conversation'}.
        </p>
      </PageHead>
      {question ? (
        <Loaded of={result}>
          {(found) => <Hits {...found} question={question} hasBlocks={hasBlocks} />}
        </Loaded>
      ) : (
        <Empty title="Ask in your own words">Naming a person or a date favours what fits them.</Empty>
      )}
    </>
  )
}

function Hits({
  hits,
  total,
  question,
  hasBlocks,
}: SearchResult & { question: string; hasBlocks: boolean }): VNode {
  if (total === 0) return <Empty title={`Nothing matches “${question}”`} />
  const { termByCode } = parseQuery(question)
  const marked = (text: string): (VNode | string)[] =>
    text.split(/([\p{L}\p{M}\p{N}]+)/u).map((word, index) => {
      const isMatch = wordCodes([Buffer.from(word)]).some((code) => termByCode.has(code))
      return isMatch ? <mark key={index}>{word}</mark> : word
    })
  return (
    <section class="panel">
      <header class="panel-head">
        <h2 aria-live="polite">
          {total > hits.length && `The best ${hits.length} of `}
          {counted(total, 'result')} for “{question}”
        </h2>
      </header>
      <ul class="rows">
        {hits.map((hit, index) => (
          <li key={index}>
            <div>
              <a class="row-link" href={hrefOf(hit, hasBlocks)}>
                {marked(withoutMarks(hit.title) || 'A saved conversation')}
              </a>
              {hit.excerpt !== hit.title && <p>{marked(withoutMarks(hit.excerpt))}</p>}
              <div class="meta">
                <span>{titleOf(hit.kind)}</span>
                <span>{hit.kind === 'patterns' ? titleOf(hit.place) : topicOf(hit.place)}</span>
                {hit.who && <span>{nameOf(hit.who)}</span>}
                {hit.timestamp && <Time of={hit.timestamp} />}
              </div>
            </div>
          </li>
        ))}
      </ul>
    </section>
  )
}

function hrefOf({ kind, place, block }: Hit, hasBlocks: boolean): string {
  if (block !== null && hasBlocks) return blockHref(place, block)
  if (kind === 'patterns') return href(`${place}/patterns`)
  return href(kind === 'answer' ? `${place}/questions` : place)
}
