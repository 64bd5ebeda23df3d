export { takeLock } from './take-lock.js'
