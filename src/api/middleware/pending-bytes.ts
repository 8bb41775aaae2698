// Bounds the memory of bodies that are still arriving, and of replies that their clients have not read.
import { Transform, type Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { ByteBudget } from '../byte-budget.ts';
import type { ServerContext } from '../context.ts';
import { MAX_PLAYER_BYTES } from '../player-limits.ts';
import { HttpError } from '../problems.ts';
import { isRead } from './auth.ts';

/** The kernel takes a reply or holds a body of this size at once, so it is not worth counting. */
const UNCOUNTED_BYTES = 16 * 1024;
/** A client that reads nothing of its reply for so long is cut off, so that it cannot keep the room for ever. */
const STALL_MS = 30_000;

/** A body of unknown length, which calls `resize` with its length so far. If that throws, the rest is discarded. */
function measured(body: Readable, resize: (bytes: number) => void): Readable {
  let length = 0;
  const counter = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      try {
        resize((length += chunk.length));
        done(null, chunk);
      } catch (error) {
        body.unpipe(counter).resume();
        done(error as Error);
      }
    },
  });
  // Fastify stops listening once a body is too large.
  return body.on('error', (error) => counter.destroy(error)).pipe(counter.on('error', () => {}));
}

function countArrivingBodies(scope: FastifyInstance, { limits, playerOf }: ServerContext): void {
  const budget = new ByteBudget(limits.maxPendingBytes, 'Bodies that are still arriving');
  scope.addHook('preParsing', (request, reply, body, done) => {
    const { 'content-length': stated, 'transfer-encoding': encoding } = request.headers;
    const { bodyLimit } = request.routeOptions;
    const hasBody = request.method !== 'GET' && request.method !== 'HEAD';
    if (!hasBody || (encoding === undefined && !(Number(stated) > UNCOUNTED_BYTES))) return done(null, body);
    let release = (): void => {};
    const resize = (bytes: number): void => {
      release();
      if (bytes > MAX_PLAYER_BYTES && playerOf(request)) {
        throw new HttpError('body_too_large', `A player's body may have at most ${MAX_PLAYER_BYTES} bytes. Send less.`);
      }
      // What is above the limit is refused as too large, and not kept.
      if (bytes <= bodyLimit) release = budget.take(bytes);
    };
    request.raw.once('close', () => release());
    reply.raw.once('close', () => release());
    if (encoding !== undefined) return done(null, measured(body, resize));
    resize(Number(stated));
    done(null, body);
  });
}

function isCounted(payload: unknown): payload is string | Uint8Array {
  return (typeof payload === 'string' || payload instanceof Uint8Array) && payload.length > UNCOUNTED_BYTES;
}

function countUnreadReplies(scope: FastifyInstance, { limits: { maxPendingBytes: limit } }: ServerContext): void {
  // Apart, so that whoever may only read cannot keep others from writing.
  const reads = new ByteBudget(limit, 'Replies that their clients have not read');
  const writes = new ByteBudget(limit, 'Replies that their clients have not read');
  scope.addHook('preHandler', (request, _reply, done) => {
    if (!isRead(request)) writes.check();
    done();
  });
  let isOneWaiting = false;
  scope.addHook('onSend', (_request, _reply, payload, done) => {
    if (isOneWaiting || !isCounted(payload) || reads.hasRoom(payload.length)) return done(null, payload);
    // A client may have read its last reply before this thread has heard so. One turn of the event loop settles that.
    isOneWaiting = true;
    setImmediate(() => {
      isOneWaiting = false;
      done(null, payload);
    });
  });
  scope.addHook('onSend', (request, { raw }, payload, done) => {
    if (!isCounted(payload) || request.raw.socket.destroyed) return done(null, payload);
    // A write has happened by now, so its reply must go out.
    const release = isRead(request) ? reads.take(payload.length) : writes.force(payload.length);
    // A reply that waits behind another on its connection hears nothing of that connection's end.
    const { socket } = request.raw;
    socket.once('close', release);
    raw.setTimeout(STALL_MS, () => raw.destroy());
    raw.once('close', () => {
      socket.off('close', release);
      release();
    });
    // Off the heap.
    done(null, typeof payload === 'string' ? Buffer.from(payload) : payload);
  });
}

export function limitPendingBytes(scope: FastifyInstance, context: ServerContext): void {
  countArrivingBodies(scope, context);
  countUnreadReplies(scope, context);
}
