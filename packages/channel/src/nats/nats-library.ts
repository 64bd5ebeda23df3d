// Load this with `await import()`. The packages are CommonJS, so in a bundle only a static import finds their names.
export { jetstreamManager } from '@nats-io/jetstream'
export { connect } from '@nats-io/transport-node'
