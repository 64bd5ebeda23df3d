/** Aborts at Ctrl+C or SIGTERM, so that a command with no end of its own can end cleanly. A second one kills it. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stopping.abort())
  return stopping.signal
}
