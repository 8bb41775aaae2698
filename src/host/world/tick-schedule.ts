/** How far a world may fall behind and still make it up. */
const CATCH_UP_MS = 250;

/** When a running world's ticks are due. Each follows from the last one's due time, so lateness never adds up. */
export class TickSchedule {
  dueAt = Infinity;
  #intervalMs = 0;

  /** Sets the time between ticks. A schedule that is already going keeps its next due time. */
  start(intervalMs: number): void {
    this.#intervalMs = intervalMs;
    this.dueAt = Math.min(this.dueAt, performance.now() + intervalMs);
  }

  stop(): void {
    this.dueAt = Infinity;
  }

  /** Counts one tick as done, and returns the milliseconds that it gave up on. */
  countTick(now: number): number {
    const lag = Math.max(0, now - this.dueAt - CATCH_UP_MS);
    this.dueAt += lag + this.#intervalMs;
    return lag;
  }
}
