export * from './channel/index.js'
export * from './transport/index.js'
