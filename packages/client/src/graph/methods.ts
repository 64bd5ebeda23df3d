import type { Operation, Warned } from '../context/operation.js'
import type { Graph, GraphOptions } from './graph.js'

export interface GraphMethods {
  /** The links between a workspace's sessions, with backlinks, broken links and cycles. */
  graph(options?: GraphOptions): Promise<Graph & Warned>
}

export function graphMethods(operation: Operation): GraphMethods {
  return { graph: operation(async () => (await import('./graph.js')).graph) }
}
