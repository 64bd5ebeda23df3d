export { type DriveOptions, driveTransport } from './drive-transport.js'
