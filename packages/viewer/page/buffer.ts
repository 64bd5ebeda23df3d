// The build injects this, since the search that the page shares with the CLI reads text as bytes.
export { Buffer } from 'buffer/'
