import { describe, expect, it } from 'vitest'
import { graphMermaid } from './graph-mermaid.js'
import { graphText } from './graph-text.js'

const graph = (link) => ({
  nodes: [
    { id: 'a', label: 'session-001_café', status: 'closed' },
    { id: 'b', label: 'session-002_end', status: 'active' },
  ],
  edges: [
    { from: 'a', to: 'b', kind: 'link', source: 'summary' },
    { from: 'b', to: 'a', kind: 'prior', source: 'prior' },
    { from: 'b', to: 'a', kind: 'link', source: 'summary', anchor: 'phase-2' },
    { from: 'b', to: 'a', kind: 'link', source: 'goal', anchor: 'phase-2' },
  ],
  backlinks: { a: ['b'], b: ['a'] },
  broken: [{ from: 'b', source: 'summary', link, reason: 'there is none' }],
  cycles: [['a', 'b']],
})

describe('the graph', () => {
  it('lists links, backlinks, broken links and cycles', () => {
    expect(graphText(graph('[[session-009]]'))).toBe(`4 links, 1 broken, 1 cycle

session-001_café (closed)
  links to     session-002_end
  linked from  session-002_end
session-002_end (active)
  builds on    session-001_café
  links to     session-001_café#phase-2
  linked from  session-001_café

Broken links
  [[session-009]] in session-002_end (summary): there is none

Cycles
  session-001_café, session-002_end`)
  })

  it('draws each arrow once, with labels that stay text', () => {
    expect(graphMermaid(graph('[["); <b>`%%]]'))).toBe(`flowchart LR
  n0["session-001_café"]
  n1["session-002_end"]
  n0 --> n1
  n1 ==>|"builds on"| n0
  n1 -->|"phase-2"| n0
  n1 -.->|broken| b0(["#34;#41;#59; #60;b#62;#96;#37;#37;"])`)
  })
})
