export { BYTES_PER_TOKEN, byteLength, clip, startWithin } from './budget.js'
export { decodeText, encodeText, parseJson, toLf } from './encoding.js'
export { hashOf } from './hash.js'
export { compareText, counted, oneLine, printable } from './wording.js'
