// What happens to a connection before there is a request, and when the server closes.
import { once } from 'node:events';
import { IncomingMessage, maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { WebSocketServer } from 'ws';
import { CLOSE } from '../../protocol/messages.ts';
import { HttpError, PROBLEM_TYPE, problemOf } from '../problems.ts';

/** How long sockets get to answer a close. A stalled one would otherwise hold the server for 30 s. */
const CLOSE_TIMEOUT_MS = 250;

/**
 * A request that counts as an upgrade only if it asks for a WebSocket. Java's HttpClient and `curl --http2` offer
 * `Upgrade: h2c` on ordinary calls, and Node would hand those to the WebSocket server without their bodies.
 */
export class UpgradeAwareRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket');
  }

  set upgrade(isOffered: boolean) {
    this.offersUpgrade = isOffered;
  }
}

function errorOf(code: string | undefined): HttpError {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const fix = 'Split a long list of ids over several requests.';
    return new HttpError('headers_too_large', `URL and headers may have at most ${maxHeaderSize} bytes. ${fix}`);
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return new HttpError('request_timeout', 'The request took too long to arrive.');
  return new HttpError(
    'invalid_request',
    'This is not an HTTP/1.1 request. Use http://, and encode spaces in the URL.',
  );
}

/** Answers bytes that Node cannot read as a request. They are not logged, because they may hold a token. */
export function refuseConnection({ code }: NodeJS.ErrnoException, socket: Socket): void {
  if (socket.writable && code !== 'ECONNRESET') {
    const problem = problemOf(errorOf(code));
    const body = JSON.stringify(problem);
    const head = [
      `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
      `Content-Type: ${PROBLEM_TYPE}`,
      `Content-Length: ${Buffer.byteLength(body)}`,
      'Connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}

/** Closes every WebSocket, and cuts off those that do not answer at once. */
export async function closeSockets(server: WebSocketServer): Promise<void> {
  const closed = once(server, 'close');
  server.close();
  for (const socket of server.clients) socket.close(CLOSE.goingAway, 'The server is shutting down.');
  await Promise.race([closed, setTimeout(CLOSE_TIMEOUT_MS)]);
  for (const socket of server.clients) socket.terminate();
  await closed;
}
