import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { git } from '../support/git-remote.js'
import { newMachine } from '../support/person.js'
import { filesBelow } from '../support/scratch.js'

/** Someone who has run `init shop --git`, with `env` set for all their commands. */
export async function gitPerson(name: string, url: string, env = {}, prepare = (_machine) => {}) {
  const machine = newMachine()
  Object.assign(machine.env, env)
  await prepare(machine)
  const clone = join(machine.home, 'clone')
  await machine.text(['whoami', name])
  await machine.text(['init', 'shop', '--git', url, '--dir', clone])
  return {
    ...machine,
    clone,
    open: () => machine.json(['new', 'shop', 'pricing', '--goal', 'Pick a price']),
    save: (input: string) => machine.json(['save', '--stdin', '--session', 'shop/pricing'], { input }),
    brief: async () => (await machine.json(['join', 'shop', 'pricing'])).brief,
  }
}

/** Every clone is clean, at the remote's head and byte for byte the same, with no trace of a conflict. */
export function expectSettled(repository: string, clones: string[]) {
  const files = filesBelow(clones[0])
  for (const clone of clones) {
    expect(git(clone, ['status', '--porcelain'])).toBe('')
    expect(git(clone, ['rev-parse', 'HEAD'])).toBe(git(repository, ['rev-parse', 'HEAD']))
    expect(filesBelow(clone)).toEqual(files)
    expect(readdirSync(join(clone, '.git')).filter((name) => name.endsWith('.lock'))).toEqual([])
  }
  expect(git(repository, ['rev-list', '--merges', 'HEAD'])).toBe('')
  expect(Object.keys(files).filter((path) => /conflict/.test(path))).toEqual([])
  expect(Object.values(files).join('\n')).not.toMatch(/^(?:<{7}|={7}|>{7})/m)
  return files
}
