import type { Command } from 'commander'

export function addRetractCommand(_program: Command): void {}
