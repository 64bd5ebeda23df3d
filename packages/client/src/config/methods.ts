import type { Operation, Warned } from '../context/operation.js'
import type { ConfigOptions, ConfigResult } from './config.js'

export interface ConfigMethods {
  /** Reads the profile's settings, after any change that is asked for. */
  config(options?: ConfigOptions): Promise<ConfigResult & Warned>
}

export function configMethods(operation: Operation): ConfigMethods {
  return { config: operation(async () => (await import('./config.js')).config) }
}
