export { costOf, runClaude, type SubSession, type SubSessionReply } from './run-claude.js'
export { runProgram } from './run-program.js'
