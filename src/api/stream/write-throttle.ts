import type { WebSocket } from 'ws';

/** Enough to share a commit to the store, and well below a world's usual maxQueuedWrites. */
const MAX_IN_FLIGHT = 64;

/** Hands a socket's writes to the host in order, a few at a time. A burst waits in the network instead of failing. */
export class WriteThrottle {
  readonly #socket: WebSocket;
  readonly #limit: number;
  /** At most what one read from the socket held. */
  readonly #waiting: (() => void)[] = [];
  #inFlight = 0;

  constructor(socket: WebSocket, maxQueuedWrites: number) {
    this.#socket = socket;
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

  #startNext(): void {
    if (this.#inFlight < this.#limit) this.#waiting.shift()?.();
    if (this.#waiting.length > 0) this.#socket.pause();
    else if (this.#socket.isPaused) this.#socket.resume();
  }
}
