import type { WebSocket } from 'ws';
import type { ByteBudget } from '../byte-budget.ts';

/** Enough to share a commit to the store, and well below a world's usual maxQueuedWrites. */
const MAX_IN_FLIGHT = 64;
/** No more is read while several messages under way take so much memory, so one socket cannot fill maxPendingBytes. */
const MAX_HELD_BYTES = 1024 * 1024;

/** Hands a socket's writes to the host in order, a few at a time. A burst waits in the network instead of failing. */
export class WriteThrottle {
  readonly #socket: WebSocket;
  readonly #limit: number;
  readonly #budget: ByteBudget;
  /** At most what one read from the socket held. */
  readonly #waiting: (() => void)[] = [];
  readonly #held = { messages: 0, bytes: 0 };
  #inFlight = 0;

  constructor(socket: WebSocket, maxQueuedWrites: number, budget: ByteBudget) {
    this.#socket = socket;
    this.#budget = budget;
    this.#limit = Math.min(MAX_IN_FLIGHT, maxQueuedWrites);
  }

  run<T>(write: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => {
        this.#inFlight++;
        void write()
          .then(resolve, reject)
          .then(() => {
            this.#inFlight--;
            this.#startNext();
          });
      });
      this.#startNext();
    });
  }

  /** Counts a message's memory while it is carried out. Rejects with `server_busy` if there is no room for it. */
  async holding<T>(bytes: number, carryOut: () => Promise<T>): Promise<T> {
    const release = this.#budget.take(bytes);
    this.#hold(1, bytes);
    try {
      return await carryOut();
    } finally {
      release();
      this.#hold(-1, -bytes);
    }
  }

  #hold(messages: number, bytes: number): void {
    this.#held.messages += messages;
    this.#held.bytes += bytes;
    this.#pauseOrResume();
  }

  #startNext(): void {
    if (this.#inFlight < this.#limit) this.#waiting.shift()?.();
    this.#pauseOrResume();
  }

  #pauseOrResume(): void {
    const { messages, bytes } = this.#held;
    if (this.#waiting.length > 0 || (messages > 1 && bytes > MAX_HELD_BYTES)) this.#socket.pause();
    else if (this.#socket.isPaused) this.#socket.resume();
  }
}
