import type { Clock } from '../world/clock.ts';
import type { Delivery } from './viewer.ts';

/** How long frames are made before ticks and writes have their turn again. It is as long as the clock's own. */
const SLICE_MS = 8;

/** A view whose frame is due. */
export interface FrameJob {
  /** Gives nothing if no socket needs a frame, or can take one. */
  make(): readonly Delivery[];
  /** The sockets have what it has made. */
  delivered(): void;
  /** The watchdog has ended `make` halfway. */
  cutOff(error: unknown): void;
}

/**
 * Makes the frames that are due, in order. If there are too many, it is frames that come late, and not commands. Those
 * of a slice leave together, because making one between two writes to sockets takes far longer.
 */
export class FrameQueue {
  readonly #waiting = new Set<FrameJob>();
  readonly #clock: Clock;
  readonly #deliver: (deliveries: readonly Delivery[]) => Promise<void>;

  constructor(clock: Clock, deliver: (deliveries: readonly Delivery[]) => Promise<void>) {
    this.#clock = clock;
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
    let making: FrameJob | undefined;
    const makeSome = (): void => {
      for (making of this.#waiting) {
        const made = making.make();
        this.#waiting.delete(making);
        if (made.length > 0) done.push(making);
        for (const delivery of made) deliveries.push(delivery);
        if (performance.now() >= end) break;
      }
    };
    try {
      // Setting the watchdog takes as long as a frame, so it is set once for all.
      this.#clock.guard(0, makeSome);
    } catch (error) {
      this.#waiting.delete(making!);
      making?.cutOff(error);
    }
    if (this.#waiting.size > 0) setImmediate(this.#slice);
    if (done.length > 0) void this.#deliver(deliveries).then(() => done.forEach((job) => job.delivered()));
  };
}
