export { type Event, type EventBody, type EventOf, ofKind } from './event.js'
export { type Stamp, writeEvent } from './event-file.js'
