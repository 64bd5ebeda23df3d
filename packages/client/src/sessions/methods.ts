import type { Operation, Warned } from '../context/operation.js'
import type { InitOptions, InitResult } from '../profiles/init.js'
import type { Identity } from '../profiles/whoami.js'
import type { AskOptions, AskResult } from '../questions/ask.js'
import type { QuestionsOptions, QuestionsResult } from '../questions/questions.js'
import type { ResolveOptions, ResolveResult } from '../questions/resolve.js'
import type { SaveOptions, SaveResult } from '../saving/save-options.js'
import type { HistoryOptions, HistoryResult } from './history.js'
import type { JoinOptions, JoinResult } from './join.js'
import type { ListResult } from './list.js'
import type { NewSessionOptions, NewSessionResult } from './new-session.js'
import type { RefreshOptions, RefreshResult } from './refresh.js'

export interface SessionMethods {
  /** Shows the identity or, given a name, sets the profile's. */
  whoami(name?: string): Promise<Identity & Warned>
  /** Creates a workspace, or connects to one that exists. */
  init(workspace: string, options?: InitOptions): Promise<InitResult & Warned>
  /** Starts a session, and joins it. */
  newSession(options: NewSessionOptions): Promise<NewSessionResult & Warned>
  list(options?: { workspace?: string | undefined }): Promise<ListResult & Warned>
  /** Puts the conversation in a session, and returns the brief. */
  join(options?: JoinOptions): Promise<JoinResult & Warned>
  /** The same brief, without joining or marking anything as seen. */
  brief(options?: JoinOptions): Promise<JoinResult & Warned>
  leave(): Promise<{ session: string | null } & Warned>
  /** Writes one block, redacted. With nothing new, it writes nothing. */
  save(options?: SaveOptions): Promise<SaveResult & Warned>
  /** Sends what is queued, pulls, repairs stale views, and returns what the conversation has not seen. */
  refresh(options?: RefreshOptions): Promise<RefreshResult & Warned>
  history(options?: HistoryOptions): Promise<HistoryResult & Warned>
  questions(options?: QuestionsOptions): Promise<QuestionsResult & Warned>
  ask(options: AskOptions): Promise<AskResult & Warned>
  resolve(options: ResolveOptions): Promise<ResolveResult & Warned>
}

export function sessionMethods(operation: Operation): SessionMethods {
  return {
    whoami: operation(async () => (await import('../profiles/whoami.js')).whoami),
    init: operation(async () => (await import('../profiles/init.js')).init),
    newSession: operation(async () => (await import('./new-session.js')).newSession),
    list: operation(async () => (await import('./list.js')).list),
    join: operation(async () => (await import('./join.js')).join),
    brief: operation(async () => (await import('./join.js')).brief),
    leave: operation(async () => (await import('./bind.js')).leave),
    save: operation(async () => (await import('../saving/save.js')).save),
    refresh: operation(async () => (await import('./refresh.js')).refresh),
    history: operation(async () => (await import('./history.js')).history),
    questions: operation(async () => (await import('../questions/questions.js')).questions),
    ask: operation(async () => (await import('../questions/ask.js')).ask),
    resolve: operation(async () => (await import('../questions/resolve.js')).resolve),
  }
}
