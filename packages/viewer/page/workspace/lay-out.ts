import type { GraphEdge, GraphNode } from '@collab-blocks/core/internal/wikilinks'
import { Graph, layout } from '@dagrejs/dagre'
import type { GraphDocument } from '../../src/documents/documents.js'

const WIDE = {
  size: { width: 188, height: 62 },
  rankdir: 'RL',
  nodesep: 28,
  ranksep: 84,
  marginx: 24,
  marginy: 24,
} as const
const NARROW = {
  size: { width: 104, height: 66 },
  rankdir: 'BT',
  nodesep: 10,
  ranksep: 56,
  marginx: 8,
  marginy: 8,
} as const

interface Point {
  x: number
  y: number
}

export interface Drawing {
  width: number
  height: number
  /** Each at its top left corner. */
  nodes: (GraphNode & Point & { width: number; height: number })[]
  /** One for all the links from one node to another. */
  edges: (Pick<GraphEdge, 'from' | 'to' | 'kind'> & { path: string })[]
}

/** What is linked to comes first, so that time runs from left to right, or on a narrow screen downwards. */
export function layOut({ nodes, edges }: GraphDocument, isNarrow: boolean): Drawing {
  const graph = new Graph()
  const { size, ...spacing } = isNarrow ? NARROW : WIDE
  graph.setGraph(spacing)
  for (const { id } of nodes) graph.setNode(id, { ...size })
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
      return { ...node, ...size, x: x - size.width / 2, y: y - size.height / 2 }
    }),
    edges: pairs.map(({ from, to, kind }) => {
      // Dagre's points alternate between the ranks of nodes and the gaps between them.
      const passes = graph
        .edge(from, to)
        .points.slice(1, -1)
        .filter((_: Point, index: number) => index % 2 === 1)
      return { from, to, kind, path: pathThrough([graph.node(from), ...passes, graph.node(to)], isNarrow) }
    }),
  }
}

/** Runs straight through each rank, and bends only in the gaps, so that it never goes behind a node. */
function pathThrough(centres: Point[], isNarrow: boolean): string {
  const half = (isNarrow ? NARROW.size.height : WIDE.size.width) / 2
  const along = ({ x, y }: Point): number => (isNarrow ? y : x)
  const at = (position: number, { x, y }: Point): string =>
    isNarrow ? `${x},${position}` : `${position},${y}`
  const bends = centres.slice(1).map((to, index) => {
    const from = centres[index] as Point
    const side = Math.sign(along(to) - along(from)) * half
    const [start, end] = [along(from) + side, along(to) - side]
    const middle = (start + end) / 2
    return `${at(start, from)}C${at(middle, from)} ${at(middle, to)} ${at(end, to)}`
  })
  return `M${bends.join('L')}`
}
