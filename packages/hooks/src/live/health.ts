import type { Checker, StatusSource } from '../health/check.js'
import { daemonChecks, daemonStatus } from '../watch/health.js'
import { channelChecks, channelStatus } from './channel-health.js'

/** What `doctor` checks of the channel and the daemon. */
export const liveChecks: Checker[] = [...channelChecks, ...daemonChecks]

/** What `status` says of them. */
export const liveStatus: StatusSource[] = [daemonStatus, channelStatus]
