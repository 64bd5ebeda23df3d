import { END_MARK } from '../markdown/sections.js'
import { ROLES, type Role } from './block.js'

export const LIST_TITLES = {
  decisions: 'Decisions',
  deadEnds: 'Dead ends',
  files: 'Files',
  questions: 'Open Questions',
} as const

export type ListName = keyof typeof LIST_TITLES

export function roleTitle(role: Role): string {
  return role.charAt(0).toUpperCase() + role.slice(1)
}

const TITLES = [...ROLES, ...Object.values(LIST_TITLES)].join('|')

/** A line that is a block's own structure, with the newline ahead of it. Group 1 is a heading's title. */
export const STRUCTURE_LINE = new RegExp(
  String.raw`\n(?: {0,3}##[ \t]+(${TITLES}):?[ \t#]*|${END_MARK}[ \t]*)(?=\n|$)`,
  'gi',
)
