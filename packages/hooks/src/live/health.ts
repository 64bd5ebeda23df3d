import type { Checker, StatusSource } from '../health/check.js'

/** What `doctor` checks of the channel and the daemon. */
export const liveChecks: Checker[] = []

/** What `status` says of them. */
export const liveStatus: StatusSource[] = []
