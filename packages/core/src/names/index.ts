export { slugOf, toName } from './slug.js'
