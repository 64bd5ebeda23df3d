import type { GraphEdge, GraphNode } from '@collab-blocks/core/internal/wikilinks'
import { Graph, layout } from '@dagrejs/dagre'
import type { GraphDocument } from '../../src/documents/documents.js'

export const NODE = { width: 188, height: 62 }

interface Point {
  x: number
  y: number
}

export interface Drawing {
  width: number
  height: number
  /** Each at its top left corner. */
  nodes: (GraphNode & Point)[]
  /** One for all the links from one node to another. */
  edges: (Pick<GraphEdge, 'from' | 'to' | 'kind'> & { path: string })[]
}

/** What is linked to comes first, so that time runs from left to right, or on a narrow screen downwards. */
export function layOut({ nodes, edges }: GraphDocument, isNarrow: boolean): Drawing {
  const graph = new Graph()
  graph.setGraph({ rankdir: isNarrow ? 'BT' : 'RL', nodesep: 28, ranksep: 56, marginx: 24, marginy: 24 })
  for (const { id } of nodes) graph.setNode(id, { ...NODE })
  const pairs = [...Map.groupBy(edges, ({ from, to }) => `${from} ${to}`).values()].map(
    (links) => links.find(({ kind }) => kind === 'prior') ?? (links[0] as GraphEdge),
  )
  for (const { from, to, kind } of pairs) graph.setEdge(from, to, { weight: kind === 'prior' ? 4 : 1 })
  layout(graph)
  const { width = 0, height = 0 } = graph.graph()
  return {
    width,
    height,
    nodes: nodes.map((node) => {
      const { x, y } = graph.node(node.id)
      return { ...node, x: x - NODE.width / 2, y: y - NODE.height / 2 }
    }),
    edges: pairs.map(({ from, to, kind }) => ({
      from,
      to,
      kind,
      path: curveThrough(graph.edge(from, to).points),
    })),
  }
}

/** Starts and ends at the outer points, and rounds the corners between them. */
function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1]
    if (index === 0) return `M${x},${y}`
    if (next === undefined) return ''
    const isLast = index === points.length - 2
    return `Q${x},${y} ${isLast ? next.x : (x + next.x) / 2},${isLast ? next.y : (y + next.y) / 2}`
  })
  return steps.join('')
}
