/** Scenes are costly to write, so all viewers together get one part of the thread's time in this many. */
const TIME_SHARE = 4;

/** Runs jobs in the order asked for, and rests between them. A job that is already waiting is not added again. */
export class TimeBudget {
  readonly #waiting = new Set<() => void>();
  #freeAt = 0;
  #timer: NodeJS.Timeout | undefined;

  add(job: () => void): void {
    this.#waiting.add(job);
    if (!this.#timer) this.#next();
  }

  #next(): void {
    const start = performance.now();
    const [job] = this.#waiting;
    if (job && start >= this.#freeAt) {
      this.#waiting.delete(job);
      job();
      this.#freeAt = start + TIME_SHARE * (performance.now() - start);
    }
    const rest = this.#freeAt - performance.now();
    this.#timer = this.#waiting.size > 0 ? setTimeout(() => this.#next(), Math.max(0, rest)).unref() : undefined;
  }
}
