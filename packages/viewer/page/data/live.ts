import { createContext } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Events } from '../../src/documents/documents.js'

export interface Live extends Partial<Events> {
  isLost: boolean
}

export const LiveContext = createContext<Live>({ isLost: false })

const EVENTS: (keyof Events)[] = ['revision', 'talk', 'trouble']

/** Follows the server's events. A hidden tab lets go, since a browser allows only six connections to one server. */
export function useLive(isWanted: boolean): Live {
  const [live, setLive] = useState<Live>({ isLost: false })
  useEffect(() => {
    if (!isWanted) return
    const update = (change: Partial<Live>): void => setLive((old) => ({ ...old, ...change }))
    let stream: EventSource | undefined
    function followIfVisible(): void {
      stream?.close()
      if (document.hidden) return
      stream = new EventSource('events')
      stream.onopen = () => update({ isLost: false })
      stream.onerror = () => update({ isLost: true })
      for (const name of EVENTS)
        stream.addEventListener(name, ({ data }) => update({ [name]: JSON.parse(data) }))
    }
    followIfVisible()
    document.addEventListener('visibilitychange', followIfVisible)
    return () => {
      stream?.close()
      document.removeEventListener('visibilitychange', followIfVisible)
    }
  }, [isWanted])
  return live
}
