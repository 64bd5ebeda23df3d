import { kindOf, messageIdAt } from '@collab-blocks/core/internal/board'
import { CollabError, fileFailure, validate } from '@collab-blocks/core/internal/errors'
import { checkMessage } from '@collab-blocks/core/internal/messages'
import { parseJson } from '@collab-blocks/core/internal/text'
import type { WebSocket } from 'ws'
import { type ClientFrame, clientFrame } from './frames.js'
import { deliver, type Member, type Room } from './room.js'

const JOIN_MS = 5000
const POLICY_VIOLATION = 1008
const HOW_TO_JOIN = 'Send {"type":"join","name":"…"} first, and once.'

/** Answers one connection's frames. */
export function serveClient(
  socket: WebSocket,
  room: Room,
  charge: (name: string, count: number) => void,
): void {
  let member: Member | undefined

  function refuse(error: unknown, ref?: number): void {
    const { code, message, remedy } = fileFailure('read the hub’s history', error)
    deliver(socket, { type: 'error', text: `${message} ${remedy}`, code, ref })
    if (!member) socket.close(POLICY_VIOLATION)
  }

  async function answer(frame: ClientFrame): Promise<object | undefined> {
    if (frame.type === 'join' && !member) {
      clearTimeout(joining)
      member = { socket, name: frame.name, isPlain: frame.protocol === undefined }
      return void room.enter(member)
    }
    if (frame.type === 'join' || !member) {
      throw new CollabError('invalid-input', `"${frame.type}" came out of turn.`, HOW_TO_JOIN)
    }
    if (frame.type === 'read') return room.read(frame.cursor)
    if (frame.type === 'peers') return { peers: room.peers() }
    const drafts = frame.type === 'send' ? frame.messages : [plainMessage(member.name, frame.text, frame.to)]
    const messages = drafts.map((draft) => checkMessage(draft))
    charge(member.name, messages.length)
    return void (await room.post(messages))
  }

  const joining = setTimeout(
    () => refuse(new CollabError('invalid-input', 'No join came within 5 s.', HOW_TO_JOIN)),
    JOIN_MS,
  )
  socket.on('message', async (data) => {
    if (socket.readyState !== socket.OPEN) return
    let ref: number | undefined
    try {
      const frame = validate(clientFrame, parseJson(String(data)), 'The frame is not one that the hub knows')
      ref = 'ref' in frame ? frame.ref : undefined
      const reply = await answer(frame)
      if (ref !== undefined) deliver(socket, { type: 'reply', ref, ...reply })
    } catch (error) {
      refuse(error, ref)
    }
  })
  // ws closes the connection itself, with a code that names the fault.
  socket.on('error', () => {})
  socket.on('close', () => {
    clearTimeout(joining)
    if (member) room.leave(member)
  })
}

function plainMessage(from: string, text: string, to: string | undefined): unknown {
  const now = new Date()
  const id = messageIdAt(now.getTime(), Math.random())
  return { v: 1, id, from, to, ts: now.toISOString(), text, kind: kindOf(text) }
}
