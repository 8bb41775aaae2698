import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';

const PING_INTERVAL_MS = 20_000;

/** Pings a socket, and cuts it off when a ping is still unanswered at the time of the next. */
export function keepAlive(socket: WebSocket): void {
  // Only who reads can repeat the payload. A client that pongs unasked may never read at all.
  let awaited: string | undefined;
  const timer = setInterval(() => {
    if (awaited === undefined) socket.ping((awaited = randomUUID()));
    // The pong of a socket that the server has paused may be waiting behind its writes.
    else if (!socket.isPaused) socket.terminate();
  }, PING_INTERVAL_MS);
  socket.on('pong', (payload) => {
    if (payload.toString() === awaited) awaited = undefined;
  });
  socket.on('close', () => clearInterval(timer));
}
