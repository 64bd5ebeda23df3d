// A module of its own, so that `import()` takes in this one function and not all of redaction.
export { fingerprintsIn } from '@collab-blocks/core/internal/redaction'
