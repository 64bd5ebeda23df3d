import type { Command } from 'commander'

export function addCatchupCommands(_program: Command): void {}
