export { type Event, type EventBody, type EventOf, ofKind } from './event.js'
export { rewriteEvent, type Stamp, writeEvent } from './event-file.js'
