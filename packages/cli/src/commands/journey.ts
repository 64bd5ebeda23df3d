import type { Command } from 'commander'

export function addJourneyCommands(_program: Command): void {}
