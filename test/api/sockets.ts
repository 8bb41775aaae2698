import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import type { Reply } from '../support/server.ts';

export type Upgrade = Pick<Reply, 'status' | 'body'> & { readonly socket: WebSocket };

/** Tries to open a WebSocket. The status is 101, or that of the refusal. */
export function upgrade(url: string, headers: Record<string, string> = {}): Promise<Upgrade> {
  const socket = new WebSocket(url.replace('http', 'ws'), { headers });
  onTestFinished(() => socket.terminate());
  return new Promise((resolve, reject) => {
    socket.on('error', reject).on('open', () => resolve({ status: 101, body: undefined, socket }));
    socket.on('unexpected-response', (_, reply) => {
      json(reply).then((body) => resolve({ status: reply.statusCode!, body, socket }), reject);
    });
  });
}
