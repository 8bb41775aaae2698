import { HttpError } from './problems.ts';

/** What is at most this large has a budget apart, so that large transfers cannot shut out ordinary calls. */
const SMALL_BYTES = 256 * 1024;

/** Counts memory that requests or replies hold while they wait, against `maxPendingBytes`. */
export class ByteBudget {
  readonly #limit: number;
  readonly #what: string;
  readonly #used = { small: 0, large: 0 };

  /** `what` names the things that wait, for the error. */
  constructor(limit: number, what: string) {
    this.#limit = limit;
    this.#what = what;
  }

  /** Alone, any size has room. */
  hasRoom(bytes: number): boolean {
    const used = this.#used[bytes > SMALL_BYTES ? 'large' : 'small'];
    return used === 0 || used + bytes <= this.#limit;
  }

  /** Counts `bytes` until the function that it returns is called. Throws if there is no room. */
  take(bytes: number): () => void {
    if (!this.hasRoom(bytes)) throw this.#full();
    return this.force(bytes);
  }

  /** Like `take`, for what can no longer be refused. */
  force(bytes: number): () => void {
    const size = bytes > SMALL_BYTES ? 'large' : 'small';
    let held = bytes;
    this.#used[size] += held;
    return () => {
      this.#used[size] -= held;
      held = 0;
    };
  }

  /** Throws if the budget is overdrawn. */
  check(): void {
    if (this.#used.small + this.#used.large > this.#limit) throw this.#full();
  }

  #full(): HttpError {
    const problem = `${this.#what} fill this server's maxPendingBytes, ${this.#limit}.`;
    return new HttpError('server_busy', `${problem} Try again when they are done, or raise that limit.`);
  }
}
