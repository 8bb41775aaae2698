import type { Frame } from './frame-source.ts';

export interface ViewerOptions {
  /** Its first frame has the events that follow this `seq`. Without one it has none. */
  readonly after?: number | undefined;
  /** How many frames may be unacknowledged. */
  readonly window?: number | undefined;
}

/** The same bytes for some sockets. */
export interface Delivery {
  readonly viewers: number[];
  /** To be sent before the frame. */
  readonly hello: Uint8Array | undefined;
  readonly frame: Uint8Array;
  readonly isBinary: boolean;
  /** It is one of a series in which none may be skipped. */
  readonly isExact: boolean;
}

/** A socket, as its world knows it: what it has had, and whether it can take more. */
export class Viewer {
  readonly id: number;
  /** On the clock of `performance.now()`. */
  lastFrameAt = performance.now();
  readonly #window: number;
  #after: number;
  #frame: symbol | undefined;
  #helloKey: string | undefined;
  #sent = 0;
  #acknowledged = 0;
  #isCongested = false;

  constructor(id: number, after: number, window = Infinity) {
    this.id = id;
    this.#after = after;
    this.#window = window;
  }

  get hasHadFrame(): boolean {
    return this.#sent > 0;
  }

  get isReady(): boolean {
    return !this.#isCongested && this.#sent - this.#acknowledged < this.#window;
  }

  has(frame: Frame | undefined): boolean {
    return frame !== undefined && frame.id === this.#frame;
  }

  update(acknowledged: number, isCongested: boolean): void {
    this.#acknowledged = acknowledged;
    this.#isCongested = isCongested;
  }

  /** Its next frame is a keyframe. */
  skip(): void {
    this.#frame = undefined;
  }

  /** The bytes that bring it to a frame. */
  advanceTo(frame: Frame): Pick<Delivery, 'hello' | 'frame'> {
    const bytes = frame.encode(this.#after, this.#frame !== undefined && this.#frame === frame.previous);
    const hello = frame.helloKey === this.#helloKey ? undefined : frame.hello();
    this.#frame = frame.id;
    this.#helloKey = frame.helloKey;
    this.#after = frame.seq;
    this.lastFrameAt = performance.now();
    this.#sent++;
    return { hello, frame: bytes };
  }
}
