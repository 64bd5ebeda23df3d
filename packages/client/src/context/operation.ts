import type { Context } from './context.js'

export interface Warned {
  /** What did not stop the call but should be known, such as a file that could not be read. */
  warnings: string[]
}

type Run<Args extends unknown[], Result> = (context: Context, ...args: Args) => Promise<Result>

/** Makes a method of the library. Its code is loaded on first use, so that a command pays only for its own. */
export type Operation = <Args extends unknown[], Result extends object>(
  load: () => Promise<Run<Args, Result>>,
) => (...args: Args) => Promise<Result & Warned>

export function operationsOn(newContext: () => Context): Operation {
  return (load) =>
    async (...args) => {
      const context = newContext()
      const result = await (await load())(context, ...args)
      return { ...result, warnings: [...context.warnings] }
    }
}
