export { type KeepOptions, keepCurrent } from './keep-current.js'
export { type RetractedMessage, retractMessage } from './retract-message.js'
