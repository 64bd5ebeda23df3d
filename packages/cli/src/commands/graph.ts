import type { Command } from 'commander'

export function addGraphCommand(_program: Command): void {}
