/** It keeps no more than this. Larger jobs get new arrays, whose cost is small beside that of filling them. */
const MAX_BYTES = 16 * 1024 * 1024;

/** Lends arrays for short jobs. For a few hundred rows, making and collecting new ones costs more than the job. */
export class Workspace {
  #buffer = new ArrayBuffer(0);
  #used = 0;
  #wanted = 0;

  /** What `job` borrows is good until it returns. */
  lend<Result>(job: () => Result): Result {
    const used = this.#used;
    if (used === 0 && this.#wanted > this.#buffer.byteLength) this.#buffer = new ArrayBuffer(this.#wanted);
    try {
      return job();
    } finally {
      this.#used = used;
    }
  }

  /** Takes back all that is lent, as by a job that a watchdog has ended. */
  clear(): void {
    this.#used = 0;
  }

  /** An array that may hold anything. */
  borrow<List>(
    Kind: { readonly BYTES_PER_ELEMENT: number } & (new (buffer: ArrayBuffer, start: number, length: number) => List),
    length: number,
  ): List {
    const start = this.#used;
    const bytes = 8 * Math.ceil((length * Kind.BYTES_PER_ELEMENT) / 8);
    this.#used += bytes;
    if (this.#used <= this.#buffer.byteLength) return new Kind(this.#buffer, start, length);
    this.#wanted = Math.min(MAX_BYTES, Math.max(this.#wanted, 2 * this.#used));
    return new Kind(new ArrayBuffer(bytes), 0, length);
  }
}
