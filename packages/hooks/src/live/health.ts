import type { Checker, StatusSource } from '../health/check.js'
import { channelChecks, channelStatus } from './channel-health.js'

/** What `doctor` checks of the channel and the daemon. */
export const liveChecks: Checker[] = [...channelChecks]

/** What `status` says of them. */
export const liveStatus: StatusSource[] = [channelStatus]
