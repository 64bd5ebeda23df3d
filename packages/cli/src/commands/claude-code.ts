import type { Command } from 'commander'

export function addClaudeCodeCommands(_program: Command): void {}
