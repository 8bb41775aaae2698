import type { Delivery } from './viewer.ts';

/** How long frames are made before ticks and writes have their turn again. It is as long as the clock's own. */
const SLICE_MS = 8;

/** A view whose frame is due. */
export interface FrameJob {
  /** Gives nothing if no socket needs a frame, or can take one. */
  make(): readonly Delivery[];
  /** The sockets have what it has made. */
  delivered(): void;
}

/**
 * Makes the frames that are due, in order. If there are too many, it is frames that come late, and not commands. Those
 * of a slice leave together, because making one between two writes to sockets takes far longer.
 */
export class FrameQueue {
  readonly #waiting = new Set<FrameJob>();
  readonly #deliver: (deliveries: readonly Delivery[]) => Promise<void>;

  constructor(deliver: (deliveries: readonly Delivery[]) => Promise<void>) {
    this.#deliver = deliver;
  }

  /** A job that is already waiting is not added again. */
  add(job: FrameJob): void {
    if (this.#waiting.size === 0) setImmediate(this.#slice);
    this.#waiting.add(job);
  }

  readonly #slice = (): void => {
    const end = performance.now() + SLICE_MS;
    const done: FrameJob[] = [];
    const deliveries: Delivery[] = [];
    for (const job of this.#waiting) {
      const made = job.make();
      this.#waiting.delete(job);
      if (made.length > 0) done.push(job);
      for (const delivery of made) deliveries.push(delivery);
      if (performance.now() >= end) break;
    }
    if (this.#waiting.size > 0) setImmediate(this.#slice);
    if (done.length > 0) void this.#deliver(deliveries).then(() => done.forEach((job) => job.delivered()));
  };
}
