import type { Change, Watcher } from '../contract.ts';

/**
 * Those who hear of a world's changes. A watcher hears of commands once, and then not until it has `caughtUp`. So a
 * command costs the same however many views are waiting for their next frame.
 */
export class Watchers {
  readonly #all = new Set<Watcher>();
  /** Those who are to hear of the next commands. */
  #upToDate = new Set<Watcher>();
  #changes = 0;
  readonly #onError: (error: unknown) => void;

  /** `onError` gets what a watcher throws. */
  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** How many changes there have been. */
  get changes(): number {
    return this.#changes;
  }

  /** Returns the function that ends the calls. */
  add(watcher: Watcher): () => void {
    this.#all.add(watcher);
    this.#upToDate.add(watcher);
    return () => void (this.#all.delete(watcher), this.#upToDate.delete(watcher));
  }

  caughtUp(watcher: Watcher): void {
    if (this.#all.has(watcher)) this.#upToDate.add(watcher);
  }

  notify(change: Change): void {
    this.#changes++;
    const watchers = change === 'commands' ? this.#upToDate : this.#all;
    if (change === 'commands' && watchers.size > 0) this.#upToDate = new Set();
    for (const watcher of watchers) {
      try {
        watcher(change);
      } catch (error) {
        this.#onError(error);
      }
    }
    if (change === 'deleted') this.#all.clear();
  }
}
