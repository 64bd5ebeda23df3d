import { counted } from '@collab-blocks/core/internal/text'
import type { VNode } from 'preact'
import type { WorkspaceDocument } from '../../src/documents/documents.js'
import { useDocument } from '../data/use-document.js'
import { Choices, PageHead } from '../parts/heading.js'
import { People } from '../parts/person.js'
import { Questions } from '../parts/questions.js'
import { SessionCards } from '../parts/session-card.js'
import { Empty, Loaded, Problems } from '../parts/states.js'
import { href } from '../shell/route.js'
import { Summaries } from '../text/summaries.js'
import { titleOf } from '../text/title.js'
import { LinksContext } from '../text/wikilink.js'
import { Graph } from './graph.js'

interface Props {
  name: string
  tab: string | undefined
  query: URLSearchParams
}

export function WorkspacePage(props: Props): VNode {
  const { name, tab = '' } = props
  return (
    <Loaded of={useDocument('workspace', name)}>
      {(workspace) => {
        const { sessions, questions } = workspace
        const tabs = [
          { label: 'Sessions', href: href(name), isCurrent: tab === '', count: sessions.length },
          {
            label: 'Open questions',
            href: href(`${name}/questions`),
            isCurrent: tab === 'questions',
            count: questions.length,
          },
          { label: 'Patterns', href: href(`${name}/patterns`), isCurrent: tab === 'patterns' },
          { label: 'Graph', href: href(`${name}/graph`), isCurrent: tab === 'graph' },
        ]
        const active = sessions.filter(({ status }) => status === 'active').length
        const saves = sessions.reduce((sum, session) => sum + session.saves, 0)
        return (
          <LinksContext.Provider value={workspace.links}>
            <PageHead title={titleOf(name)} above={<span>Workspace</span>}>
              <div class="byline">
                <People names={[...new Set(sessions.flatMap(({ people }) => people))]} />
                <span class="meta">
                  <span>{counted(active, 'active session')}</span>
                  <span>{counted(saves, 'save')}</span>
                </span>
              </div>
              <Choices kind="tabs" label="Parts of the workspace" of={tabs} />
            </PageHead>
            <Problems of={workspace.problems} />
            <Part {...props} workspace={workspace} />
          </LinksContext.Provider>
        )
      }}
    </Loaded>
  )
}

function Part({ name, tab, query, workspace }: Props & { workspace: WorkspaceDocument }): VNode {
  const { sessions, questions, patterns } = workspace
  switch (tab) {
    case 'questions':
      return <Questions questions={questions} path={`${name}/questions`} query={query} namesSession />
    case 'patterns':
      if (patterns.length > 0)
        return <Summaries summaries={patterns} title="Patterns across sessions" at={query.get('at')} />
      return (
        <Empty title="No patterns yet">
          They are drawn from closed sessions when someone runs <code>collab reflect {name}</code>.
        </Empty>
      )
    case 'graph':
      return <Graph workspace={name} />
    default:
      return <SessionCards cards={sessions} />
  }
}
