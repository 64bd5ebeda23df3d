import { counted } from '@collab-blocks/core/internal/text'
import type { VNode } from 'preact'
import { useContext } from 'preact/hooks'
import { RootContext } from '../data/use-document.js'
import { PageHead } from '../parts/heading.js'
import { SessionCards } from '../parts/session-card.js'
import { Empty } from '../parts/states.js'
import { href } from '../shell/route.js'
import { titleOf } from '../text/title.js'

export function HomePage(): VNode {
  const { workspaces } = useContext(RootContext)
  return (
    <>
      <PageHead title="Overview">
        <p class="goal">The latest sessions of each workspace.</p>
      </PageHead>
      {workspaces.length === 0 && (
        <Empty title="No workspaces yet">
          Create one with <code>collab init</code>.
        </Empty>
      )}
      {workspaces.map(({ name, sessions, recent }) => (
        <section class="shelf" key={name}>
          <header>
            <h2>
              <a href={href(name)}>{titleOf(name)}</a>
            </h2>
            <span class="meta">
              <a href={href(name)}>{counted(sessions.length, 'session')}</a>
              <a href={href(`${name}/questions`)}>Open questions</a>
              <a href={href(`${name}/graph`)}>Graph</a>
            </span>
          </header>
          <SessionCards cards={recent} />
        </section>
      ))}
    </>
  )
}
