import { validate } from '@collab-blocks/core/internal/errors'
import * as z from 'zod/mini'
import { type CatchupMethods, catchupMethods } from './catchup/methods.js'
import { type ConfigMethods, configMethods } from './config/methods.js'
import { contextMaker } from './context/context.js'
import { operationsOn } from './context/operation.js'
import { type CollabOptions, collabOptionsShape } from './context/options.js'
import { type GraphMethods, graphMethods } from './graph/methods.js'
import { type JourneyMethods, journeyMethods } from './journey/methods.js'
import { type MessageMethods, messageMethods } from './messages/methods.js'
import { type PublishingMethods, publishingMethods } from './publishing/methods.js'
import { type RetractMethods, retractMethods } from './retracting/methods.js'
import { type SessionMethods, sessionMethods } from './sessions/methods.js'

/** Each method returns what its command prints with `--json`, and fails with a `CollabError`. None prints or prompts. */
export interface Collab
  extends SessionMethods,
    CatchupMethods,
    ConfigMethods,
    GraphMethods,
    JourneyMethods,
    MessageMethods,
    RetractMethods,
    PublishingMethods {}

/** With no options, it uses the current profile. */
export async function openCollab(options: CollabOptions = {}): Promise<Collab> {
  // Strict, since with a misspelt `profile` it would write to another team's root.
  validate(z.strictObject(collabOptionsShape), options, 'The options of openCollab')
  const operation = operationsOn(contextMaker(options))
  return {
    ...sessionMethods(operation),
    ...catchupMethods(operation),
    ...configMethods(operation),
    ...graphMethods(operation),
    ...journeyMethods(operation),
    ...messageMethods(operation),
    ...publishingMethods(operation),
    ...retractMethods(operation),
  }
}
