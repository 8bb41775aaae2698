import type { Frame } from './frame.ts';
import { interpolate, type Interpolation } from './interpolate.ts';

const KEPT_FRAMES = 5;
/** Playback runs this many intervals behind, so that a frame may come half an interval late without a stop. */
const DELAY_INTERVALS = 1.5;
/** How much one new gap moves the estimate of the interval. */
const SMOOTHING = 0.1;

/** The latest frames with their times of arrival, played back a little late so that there are two to blend. */
export class Playback {
  #recent: { readonly frame: Frame; readonly at: number }[] = [];
  /** Milliseconds between frames. */
  #interval = 0;
  #isCut = false;

  add(frame: Frame, at: number): void {
    const last = this.#recent.at(-1);
    const flows = last?.frame.epoch === frame.epoch && last.frame.status === 'running' && frame.status === 'running';
    if (!flows || this.#isCut) return this.#restart(frame, at);
    // A frame that only shows a command must not stop the glide that is under way.
    if (frame.tick === last.frame.tick) return void this.#recent.splice(-1, 1, { frame, at: last.at });
    const gap = at - last.at;
    // One stall should not delay playback for long afterwards.
    this.#interval += this.#interval ? SMOOTHING * (Math.min(gap, 3 * this.#interval + 1) - this.#interval) : gap;
    this.#recent = [...this.#recent.slice(1 - KEPT_FRAMES), { frame, at }];
  }

  /** The next frame does not follow from the last, whatever its epoch. */
  cut(): void {
    this.#isCut = true;
  }

  sample(now: number, options?: Interpolation): Frame | undefined {
    const shown = now - DELAY_INTERVALS * this.#interval;
    const next = this.#recent.findIndex(({ at }) => at > shown);
    if (next <= 0) return this.#recent.at(next)?.frame;
    const from = this.#recent[next - 1]!;
    const to = this.#recent[next]!;
    return interpolate(from.frame, to.frame, (shown - from.at) / (to.at - from.at), options);
  }

  #restart(frame: Frame, at: number): void {
    this.#recent = [{ frame, at }];
    this.#interval = 0;
    this.#isCut = false;
  }
}
