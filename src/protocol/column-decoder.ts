import type { ByteReader } from './byte-reader.ts';
import { EXACT, FrameError, PLAIN, PREDICTED } from './format.ts';
import { moveRows } from './row-match.ts';

/** Reads one field frame after frame. */
export class ColumnDecoder {
  readonly #step: number | undefined;
  #steps: Int32Array = new Int32Array(0);
  #trend: Int32Array = new Int32Array(0);
  #values: Float64Array = new Float64Array(0);
  #wasExact = false;

  constructor(step: number | undefined) {
    this.#step = step;
  }

  move(sources: Int32Array): void {
    this.#steps = moveRows(this.#steps, sources, new Int32Array(sources.length));
    this.#trend = moveRows(this.#trend, sources, new Int32Array(sources.length));
    this.#values = moveRows(this.#values, sources, new Float64Array(sources.length));
  }

  /** The next frame's values. An array that was returned never changes, and comes again while the values stay. */
  read(from: ByteReader, added: Int32Array): Float64Array {
    const method = from.byte();
    const changed = from.rowSet(this.#steps.length);
    if (method === EXACT) this.#readExact(from, changed);
    else if ((method === PLAIN || method === PREDICTED) && this.#step !== undefined) {
      if (method === PLAIN) this.#trend.fill(0);
      for (let n = 0; n < changed.length; n++) this.#trend[changed[n]!]! += from.signedVarint();
      if (method === PREDICTED || changed.length > 0 || this.#wasExact) this.#followTrend(this.#step);
      for (let n = 0; n < added.length; n++) this.#trend[added[n]!] = 0;
    } else throw new FrameError(`A column of the frame has method ${method}, which its field cannot have.`);
    this.#wasExact = method === EXACT;
    return this.#values;
  }

  #readExact(from: ByteReader, changed: Int32Array): void {
    if (changed.length > 0) from.floats((this.#values = this.#values.slice()), changed);
    this.#steps.fill(0);
    this.#trend.fill(0);
  }

  #followTrend(step: number): void {
    const steps = this.#steps;
    const trend = this.#trend;
    const values = (this.#values = new Float64Array(steps.length));
    for (let row = 0; row < steps.length; row++) values[row] = (steps[row]! += trend[row]!) * step;
  }
}
