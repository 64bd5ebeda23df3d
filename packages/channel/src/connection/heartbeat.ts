import type { WebSocket } from 'ws'

export const HEARTBEAT_MS = 15_000

/** Drops a connection whose other end has been silent for a whole beat, as a sleeping laptop is. */
export function dropWhenSilent(socket: WebSocket, beatMs: number): void {
  let wasHeard = true
  const hear = (): void => {
    wasHeard = true
  }
  const timer = setInterval(() => {
    if (!wasHeard) return socket.terminate()
    wasHeard = false
    socket.ping()
  }, beatMs)
  socket.on('pong', hear).on('message', hear)
  socket.on('close', () => clearInterval(timer))
}
