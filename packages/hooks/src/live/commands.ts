import type { BinCommand } from '../bin/command.js'

/** The daemon's commands in this package's own bin, by name. */
export const liveCommands: Record<string, BinCommand> = {}
