export { type KeepOptions, keepCurrent } from './keep-current.js'
export { probeChannel } from './probe-channel.js'
export { type RetractedMessage, retractMessage } from './retract-message.js'
export { type Station, stationOf } from './station.js'
