import type { FastifyBaseLogger } from 'fastify';
import type { WebSocket } from 'ws';
import { isCoded } from '../../host/errors.ts';
import { CLOSE } from '../../protocol/messages.ts';
import { failureOf, SocketError } from './errors.ts';
import type { FrameSink, Subscription } from '../../host/stream/subscriptions.ts';
import type { Delivery } from '../../host/stream/viewer.ts';
import type { EncodedJson } from '../../host/threads/encoded-json.ts';

/** A socket skips frames while more than this many bytes wait for the kernel. */
const CONGESTED = 64 * 1024;

interface FrameSenderOptions {
  /** Its reader acknowledges frames. */
  readonly hasWindow: boolean;
  readonly maxBacklogBytes: number;
  readonly log: FastifyBaseLogger;
  /** Called once, as soon as the socket starts to close. */
  readonly onEnd: () => void;
}

/** The sending side of a socket. It tells its world when it is full, so that frames are skipped and never queued. */
export class FrameSender implements FrameSink {
  readonly #socket: WebSocket;
  readonly #options: FrameSenderOptions;
  #subscription: Subscription | undefined;
  #sent = 0;
  #acknowledged = 0;
  #isCongested = false;
  /** The bytes of its latest frame and hello, which may be any size without making it a slow reader. */
  #latestBytes = 0;
  #hasEnded = false;

  constructor(socket: WebSocket, options: FrameSenderOptions) {
    this.#socket = socket;
    this.#options = options;
    socket.on('close', () => this.#leave()).on('error', () => this.#leave());
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** Takes over the subscription whose frames it is sent, and ends that with the socket. */
  attach(subscription: Subscription): void {
    this.#subscription = subscription;
    if (this.#hasEnded) subscription.stop();
    else this.#checkCongestion();
  }

  show({ hello, frame, isBinary, isExact }: Delivery): void {
    if (isExact && this.#isBehind())
      return this.#dropBehind('Read faster, ask for less, or use rate instead of every.');
    this.#latestBytes = frame.length + (hello?.length ?? 0);
    if (hello) this.#send(hello, false);
    this.#sent++;
    this.#send(frame, isBinary);
  }

  acknowledge(frames: number): void {
    if (!this.#options.hasWindow) {
      throw new SocketError(
        'invalid_message',
        'An ack needs a socket that was opened with a window, such as ?window=4.',
      );
    }
    if (frames <= this.#acknowledged || frames > this.#sent) {
      const counts = `This socket has had ${this.#sent} and acknowledged ${this.#acknowledged}.`;
      throw new SocketError('invalid_message', `frames: Expected the count of all frames so far. ${counts}`);
    }
    this.#acknowledged = frames;
    this.#subscription?.update(frames, this.#isCongested);
  }

  answer(json: EncodedJson): void {
    if (this.#hasEnded) return;
    if (this.#isBehind()) return this.#dropBehind('Read the answers before sending more.');
    this.#send(json, false);
  }

  /** Ends it because it gets no more frames. */
  fail(error: unknown): void {
    if (!isCoded(error) || error.code === 'thread_failed') return this.end(CLOSE.serverError, error);
    this.end(error.code === 'world_not_found' ? CLOSE.deleted : CLOSE.policy, error);
  }

  /** Says why, and closes the socket. */
  end(closeCode: number, error: unknown): void {
    if (this.#hasEnded) return;
    const failure = failureOf(error, this.#options.log);
    this.#socket.send(JSON.stringify(failure));
    this.#socket.close(closeCode, failure.code);
    this.#leave();
  }

  #send(data: Uint8Array | string, binary: boolean): void {
    // Hearing of a write's end costs a good part of a small one. A character may take three bytes.
    const mayCongest = this.#socket.bufferedAmount + data.length > CONGESTED / 4;
    this.#socket.send(data, { binary }, mayCongest ? this.#checkCongestion : undefined);
    this.#checkCongestion();
  }

  readonly #checkCongestion = (): void => {
    const isCongested = this.#socket.bufferedAmount > CONGESTED;
    if (isCongested === this.#isCongested || this.#hasEnded || !this.#subscription) return;
    this.#isCongested = isCongested;
    this.#subscription.update(this.#acknowledged, isCongested);
  };

  #isBehind(): boolean {
    return this.#socket.bufferedAmount - this.#latestBytes > this.#options.maxBacklogBytes;
  }

  #dropBehind(fix: string): void {
    this.end(CLOSE.behind, new SocketError('reader_behind', `This socket fell too far behind. ${fix}`));
  }

  #leave(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#subscription?.stop();
    this.#options.onEnd();
  }
}
