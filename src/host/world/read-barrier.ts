import type { Work } from '../../history/work.ts';

/** Batches that are done within this time are never interrupted. */
const PIECE_MS = 1;

/** Keeps a world's readers out while it stands between two commands, in a state that its history does not have. */
export class ReadBarrier {
  /** While it is closed. It rejects if the work is cut off. */
  opening: Promise<void> | undefined;
  #settle: ((error?: Error) => void) | undefined;

  /** Does some work, and closes only if that takes long enough to give way to others. */
  *around<Result>(work: Work<Result>): Work<Result> {
    let until = performance.now() + PIECE_MS;
    try {
      for (let next = work.next(); ; next = work.next()) {
        if (next.done) return next.value;
        if (performance.now() < until) continue;
        this.#close();
        yield;
        until = performance.now() + PIECE_MS;
      }
    } finally {
      this.open();
    }
  }

  open(): void {
    this.#settle?.();
    this.opening = this.#settle = undefined;
  }

  /** If it is closed, it stays so, and readers get this error. */
  cutOff(error: Error): void {
    this.#settle?.(error);
  }

  #close(): void {
    if (this.opening) return;
    this.opening = new Promise((resolve, reject) => (this.#settle = (error) => (error ? reject(error) : resolve())));
    // There may be no reader to hear of it.
    this.opening.catch(() => {});
  }
}
