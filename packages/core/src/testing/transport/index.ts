export { transportConformance } from './conformance.js'
export { type MemoryRemote, memoryRemote } from './memory-remote.js'
export { memoryTransport } from './memory-transport.js'
export type { TransportCase, TransportSite } from './site.js'
