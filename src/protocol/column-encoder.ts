import type { ByteWriter } from './byte-writer.ts';
import { EXACT, PLAIN, PREDICTED, STEP_LIMIT } from './format.ts';
import { moveRows } from './row-match.ts';

/** Room to work in, as long as a table, and shared by its columns. */
export interface Scratch {
  /** The new steps of the rows in `rows`. */
  readonly steps: Int32Array;
  readonly rows: Int32Array;
  readonly residuals: Int32Array;
}

const ZERO_OR_NAN = Float64Array.of(0, NaN);

const notZero = (value: number): number => (value | (0 - value)) >>> 31;

/** 0 for 0, 1 for what fits in a byte, and 2 for the rest. */
const sizeOf = (residual: number): number => notZero(residual) + notZero(((residual + 64) | 0) >> 7);

/** Writes one field frame after frame. It mirrors what a decoder holds, so rounding errors never add up. */
export class ColumnEncoder {
  readonly #step: number | undefined;
  #steps: Int32Array = new Int32Array(0);
  /** How the steps changed in the last frame. */
  #trend: Int32Array = new Int32Array(0);
  /** The steps of rows without a trend, and NaN for the others, so that one comparison finds both kinds of change. */
  #resting: Float64Array = new Float64Array(0);
  /** The values of the last frame, if it was exact. */
  #exact: Float64Array | undefined;

  constructor(step: number | undefined) {
    this.#step = step;
  }

  move(sources: Int32Array): void {
    this.#steps = moveRows(this.#steps, sources, new Int32Array(sources.length));
    this.#trend = moveRows(this.#trend, sources, new Int32Array(sources.length));
    this.#resting = moveRows(this.#resting, sources, new Float64Array(sources.length));
    this.#exact &&= moveRows(this.#exact, sources, new Float64Array(sources.length));
  }

  /** Takes the next frame's values, and writes how they differ. A new row has no trend afterwards. */
  advance(values: Float64Array, added: Int32Array, mayPredict: boolean, scratch: Scratch, out: ByteWriter): void {
    const step = this.#step;
    const stirred = step === undefined ? 0 : findStirred(values, step, this.#resting, scratch.rows);
    if (step !== undefined && quantise(values, step, stirred, scratch)) {
      this.#advanceSteps(stirred, mayPredict, scratch, out);
      for (let n = 0; n < added.length; n++) this.#trend[added[n]!] = 0;
      this.#exact = undefined;
    } else {
      writeExact(values, this.#exact, scratch, out);
      this.#steps.fill(0);
      this.#trend.fill(0);
      this.#resting.fill(0);
      this.#exact = values;
    }
  }

  /** Writes the present values for a decoder that holds nothing. */
  writeWhole(scratch: Scratch, out: ByteWriter): void {
    if (this.#exact) return writeExact(this.#exact, new Float64Array(this.#exact.length), scratch, out);
    const { rows, residuals } = scratch;
    const steps = this.#steps;
    let count = 0;
    for (let row = 0; row < steps.length; row++) {
      rows[count] = row;
      residuals[count] = steps[row]!;
      count += notZero(steps[row]!);
    }
    writeResiduals(PLAIN, count, scratch, out);
  }

  #advanceSteps(stirred: number, mayPredict: boolean, scratch: Scratch, out: ByteWriter): void {
    const { steps: next, rows, residuals } = scratch;
    const steps = this.#steps;
    const trend = this.#trend;
    const resting = this.#resting;
    const method = mayPredict && gainOfPredicting(stirred, scratch, steps, trend) > 0 ? PREDICTED : PLAIN;
    const trendMask = method === PREDICTED ? -1 : 0;
    let count = 0;
    for (let n = 0; n < stirred; n++) {
      const row = rows[n]!;
      const change = (next[n]! - steps[row]!) | 0;
      const residual = (change - (trend[row]! & trendMask)) | 0;
      steps[row] = next[n]!;
      trend[row] = change;
      resting[row] = next[n]! + ZERO_OR_NAN[notZero(change)]!;
      rows[count] = row;
      residuals[count] = residual;
      count += notZero(residual);
    }
    writeResiduals(method, count, scratch, out);
  }
}

/** 0 if a value is sure to round to the step at which it rests. The gap to a half covers any rounding error. */
const mayStir = (steps: number, resting: number): number => 1 - Number(Math.abs(steps - resting) < 0.499);

/**
 * Lists the rows that may have left their step, or that have a trend, and returns how many. Every row is written and
 * only some are kept, which spares a branch. Four rows a round is twice as fast, as V8 checks each array in each round.
 */
function findStirred(values: Float64Array, step: number, resting: Float64Array, rows: Int32Array): number {
  const scale = 1 / step;
  let count = 0;
  let row = 0;
  for (const whole = values.length & ~3; row < whole; row += 4) {
    rows[count] = row;
    count += mayStir(values[row]! * scale, resting[row]!);
    rows[count] = row + 1;
    count += mayStir(values[row + 1]! * scale, resting[row + 1]!);
    rows[count] = row + 2;
    count += mayStir(values[row + 2]! * scale, resting[row + 2]!);
    rows[count] = row + 3;
    count += mayStir(values[row + 3]! * scale, resting[row + 3]!);
  }
  for (; row < values.length; row++) rows[count++] = row;
  return count;
}

/** Rounds the listed rows to whole steps. False if a value is too large for that, or is not finite. */
function quantise(values: Float64Array, step: number, count: number, { rows, steps }: Scratch): boolean {
  for (let n = 0; n < count; n++) {
    const rounded = Math.floor(values[rows[n]!]! / step + 0.5);
    if (!(Math.abs(rounded) < STEP_LIMIT)) return false;
    steps[n] = rounded;
  }
  return true;
}

/** Enough rows to tell which method is better. The choice changes a frame's size, and never its values. */
const MOST_SAMPLED = 200;

/** Above 0 if it saves bytes to assume that each value goes on changing as it did. */
function gainOfPredicting(count: number, { rows, steps: next }: Scratch, steps: Int32Array, trend: Int32Array): number {
  let gain = 0;
  for (let n = 0, stride = Math.ceil(count / MOST_SAMPLED); n < count; n += stride) {
    const row = rows[n]!;
    const change = (next[n]! - steps[row]!) | 0;
    gain = (gain + sizeOf(change) - sizeOf((change - trend[row]!) | 0)) | 0;
  }
  return gain;
}

function writeResiduals(method: number, count: number, { rows, residuals }: Scratch, out: ByteWriter): void {
  out.byte(method);
  out.rowSet(rows.subarray(0, count), rows.length);
  out.signedVarints(residuals.subarray(0, count));
}

/** Writes the values that differ from `last`, or without it all of them. */
function writeExact(values: Float64Array, last: Float64Array | undefined, { rows }: Scratch, out: ByteWriter): void {
  let count = 0;
  for (let row = 0; row < values.length; row++) if (!last || !Object.is(values[row], last[row])) rows[count++] = row;
  out.byte(EXACT);
  out.rowSet(rows.subarray(0, count), values.length);
  out.floats(values, rows.subarray(0, count));
}
