import type { FastifyBaseLogger } from 'fastify';
import type { WebSocket } from 'ws';
import { isCoded } from '../../host/errors.ts';
import { CLOSE, type Failure, type Result } from '../../protocol/messages.ts';
import { failureOf, SocketError } from './errors.ts';
import type { Frame } from './frame-source.ts';

/** A socket skips frames while more than this many bytes wait for the kernel. */
const CONGESTED = 64 * 1024;

interface FrameSenderOptions {
  /** Its first frame has the events that follow this `seq`. */
  readonly after: number;
  /** How many frames may be unacknowledged. */
  readonly window: number | undefined;
  readonly maxBacklogBytes: number;
  readonly log: FastifyBaseLogger;
  readonly onSkip: () => void;
  /** It can read again after a skip. */
  readonly onReady: () => void;
  /** Called once, as soon as the socket starts to close. */
  readonly onEnd: () => void;
}

/** The sending side of a socket: what it has had, and whether it can take more. It never queues a frame it may skip. */
export class FrameSender {
  readonly #socket: WebSocket;
  readonly #options: FrameSenderOptions;
  #frameId: symbol | undefined;
  #helloKey: string | undefined;
  #after: number;
  #sent = 0;
  #acknowledged = 0;
  #lastFrameAt = performance.now();
  /** The bytes of its latest frame and hello, which may be any size without making it a slow reader. */
  #latestBytes = 0;
  #hasSkipped = false;
  #hasEnded = false;

  constructor(socket: WebSocket, options: FrameSenderOptions) {
    this.#socket = socket;
    this.#options = options;
    this.#after = options.after;
    socket.on('close', () => this.#leave()).on('error', () => this.#leave());
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  get hasHadFrame(): boolean {
    return this.#sent > 0;
  }

  /** On the clock of `performance.now()`. */
  get lastFrameAt(): number {
    return this.#lastFrameAt;
  }

  has(frame: Frame | undefined): boolean {
    return frame !== undefined && frame.id === this.#frameId;
  }

  /** Whether it can take a frame now. If not, it calls `onReady` once it can, and then gets a keyframe. */
  acceptsOrSkips(): boolean {
    this.#hasSkipped = !this.#isReady();
    if (!this.#hasSkipped) return true;
    this.#frameId = undefined;
    this.#options.onSkip();
    return false;
  }

  /** Whether it can take a frame that may not be skipped. If not, it is closed. */
  acceptsOrCloses(): boolean {
    if (!this.#isBehind()) return true;
    this.#dropBehind('Read faster, ask for less, or use rate instead of every.');
    return false;
  }

  send(frame: Frame): void {
    const bytes = frame.bytes(this.#after, this.#frameId !== undefined && this.#frameId === frame.previous);
    this.#latestBytes = bytes.length;
    if (frame.helloKey !== this.#helloKey) {
      this.#latestBytes += frame.hello().length;
      this.#socket.send(frame.hello(), { binary: false });
    }
    this.#socket.send(bytes, { binary: frame.isBinary }, this.#resume);
    this.#frameId = frame.id;
    this.#helloKey = frame.helloKey;
    this.#after = frame.seq;
    this.#lastFrameAt = performance.now();
    this.#sent++;
  }

  acknowledge(frames: number): void {
    if (this.#options.window === undefined) {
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
    this.#resume();
  }

  answer(message: Result | Failure): void {
    if (this.#hasEnded) return;
    if (this.#isBehind()) this.#dropBehind('Read the answers before sending more.');
    else this.#socket.send(JSON.stringify(message), this.#resume);
  }

  /** Ends it because its frame could not be made. */
  fail(error: unknown): void {
    this.end(isCoded(error) ? CLOSE.policy : CLOSE.serverError, error);
  }

  /** Says why, and closes the socket. */
  end(closeCode: number, error: unknown): void {
    if (this.#hasEnded) return;
    const failure = failureOf(error, this.#options.log);
    this.#socket.send(JSON.stringify(failure));
    this.#socket.close(closeCode, failure.code);
    this.#leave();
  }

  readonly #resume = (): void => {
    if (!this.#hasSkipped || this.#hasEnded || !this.#isReady()) return;
    this.#hasSkipped = false;
    this.#options.onReady();
  };

  #isReady(): boolean {
    const isWindowOpen = this.#sent - this.#acknowledged < (this.#options.window ?? Infinity);
    return isWindowOpen && this.#socket.bufferedAmount <= CONGESTED;
  }

  #isBehind(): boolean {
    return this.#socket.bufferedAmount - this.#latestBytes > this.#options.maxBacklogBytes;
  }

  #dropBehind(fix: string): void {
    this.end(CLOSE.behind, new SocketError('reader_behind', `This socket fell too far behind. ${fix}`));
  }

  #leave(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#options.onEnd();
  }
}
