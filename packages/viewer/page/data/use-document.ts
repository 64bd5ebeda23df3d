import { createContext } from 'preact'
import { useContext, useEffect, useState } from 'preact/hooks'
import type { Documents, RootDocument } from '../../src/documents/documents.js'
import { LiveContext } from './live.js'
import { load, OutOfReach } from './load.js'

export interface Loading<Document> {
  document?: Document
  error?: string
}

export const RootContext = createContext<RootDocument>({
  workspaces: [],
  exportedAt: null,
  session: null,
  hasBlocks: false,
})

/** Loads again whenever the root changes, and meanwhile goes on showing what it had. With no `id`, it loads nothing. */
export function useDocument<Kind extends keyof Documents>(
  kind: Kind,
  id: string | undefined,
): Loading<Documents[Kind]> {
  const { revision, isLost } = useContext(LiveContext)
  const [state, setState] = useState<Loading<Documents[Kind]> & { id?: string }>({})
  useEffect(() => {
    if (id === undefined) return
    let isCurrent = true
    load(kind, id).then(
      (document) => isCurrent && setState({ id, document }),
      // With the server gone, what was read is still worth reading.
      (error: Error) =>
        isCurrent &&
        setState((old) =>
          error instanceof OutOfReach && old.id === id ? old : { id, error: error.message },
        ),
    )
    return () => {
      isCurrent = false
    }
  }, [kind, id, revision, isLost])
  return state.id === id ? state : {}
}
