/** `2026-03-14T14:20:01Z`: whole seconds, in UTC. */
export function isoSeconds(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, 'Z')
}

/** `20260314T142001Z` */
export function compactTime(iso: string): string {
  return iso.replace(/[-:]/g, '')
}

/** `2026-03-14 14:20`, in UTC. */
export function shortTime(iso: string): string {
  return iso.slice(0, 16).replace('T', ' ')
}

const TIMESTAMP = /^(\d{4})-?(\d\d)-?(\d\d)[T ](\d\d):?(\d\d):?(\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?$/i

/** Reads either form into the first. With no zone it is UTC, so that every machine reads it alike. */
export function parseTime(text: string): string | undefined {
  const [, year, month, day, hour, minute, second, zone = 'Z'] = TIMESTAMP.exec(text) ?? []
  const date = new Date(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone.toUpperCase()}`)
  return year === undefined || Number.isNaN(date.getTime()) ? undefined : isoSeconds(date)
}
