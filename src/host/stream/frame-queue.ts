/** How long frames are made before ticks and writes have their turn again. It is as long as the clock's own. */
const SLICE_MS = 8;

/** Makes the frames that are due, in order. If there are too many, it is frames that come late, and not commands. */
export class FrameQueue {
  readonly #waiting = new Set<() => void>();
  /** What frames have taken in this turn of the event loop, or undefined before the first. */
  #spentMs: number | undefined;

  /** A job that is already waiting is not added again. */
  add(job: () => void): void {
    this.#waiting.add(job);
    this.#work();
  }

  #work(): void {
    if (this.#waiting.size === 0) return;
    if (this.#spentMs === undefined) {
      this.#spentMs = 0;
      setImmediate(() => {
        this.#spentMs = undefined;
        this.#work();
      });
    }
    for (const job of this.#waiting) {
      if (this.#spentMs >= SLICE_MS) return;
      const start = performance.now();
      this.#waiting.delete(job);
      job();
      this.#spentMs += performance.now() - start;
    }
  }
}
