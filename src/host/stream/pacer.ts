/** A change this share of an interval before or after its frame is due still makes that frame. */
const SLACK = 0.15;

/**
 * Calls back at most `rate` times a second, and only when asked. It prefers the moment of a change to that of its
 * timer, so that the frames of a running world lie evenly many ticks apart, which makes motion easy to predict.
 */
export class Pacer {
  readonly #interval: number;
  readonly #callback: () => void;
  #due: number;
  /** Whether its period started at a change, and so lies well within the slack of those that follow. */
  #isInPhase = false;
  #timer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;

  /** `last` is when its readers last had a frame, on the clock of `performance.now()`. */
  constructor(rate: number, last: number, callback: () => void) {
    this.#interval = 1000 / rate;
    this.#callback = callback;
    this.#due = last + this.#interval;
  }

  request(): void {
    if (this.#immediate) return;
    const wait = this.#due - performance.now();
    const slack = SLACK * this.#interval;
    if (wait <= slack) this.#immediate = setImmediate(() => this.#fire(true));
    else this.#timer ??= setTimeout(() => this.#fire(false), wait + slack);
  }

  /** Holds the next call back for at least so many milliseconds. */
  delay(duration: number): void {
    this.#due = Math.max(this.#due, performance.now() + duration);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    clearImmediate(this.#immediate);
    this.#timer = this.#immediate = undefined;
  }

  #fire(isAtChange: boolean): void {
    this.cancel();
    const now = performance.now();
    // A call that is less than an interval late stays in phase. After a silence, a new period starts.
    const staysInPhase = this.#isInPhase && now - this.#due < this.#interval;
    this.#due = (staysInPhase ? this.#due : now) + this.#interval;
    this.#isInPhase = staysInPhase || isAtChange;
    this.#callback();
  }
}
