export interface Connection {
  isOpen(): boolean
  close(): Promise<void>
}

/** One connection that callers share: opened when first needed, and again once it has failed or closed. */
export function onDemand<C extends Connection>(
  open: () => Promise<C>,
): { get(): Promise<C>; close(): Promise<void> } {
  let current: C | undefined
  let opening: Promise<C> | undefined
  const reopen = async (): Promise<C> => {
    current = await open().finally(() => {
      opening = undefined
    })
    return current
  }
  return {
    async get() {
      if (current?.isOpen()) return current
      opening ??= reopen()
      return opening
    },
    async close() {
      await opening?.catch(() => {})
      await current?.close()
    },
  }
}
