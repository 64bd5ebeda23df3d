import type { CollabOptions } from '@collab-blocks/client'
import type { Tool } from './tool.js'

export const messageTools: Tool[] = []

/** Runs beside the server until `signal` aborts. A failure is printed on stderr, and the server goes on. */
export async function keepMessagesCurrent(_options: CollabOptions, _signal: AbortSignal): Promise<void> {}
