import type { ByteWriter } from './byte-writer.ts';
import { EXACT, PLAIN, PREDICTED, STEP_LIMIT } from './format.ts';
import { moveRows } from './row-match.ts';

/** Room to work in, as long as a table, and shared by its columns. */
export interface Scratch {
  readonly steps: Int32Array;
  readonly rows: Int32Array;
  readonly residuals: Int32Array;
}

/** Writes one field frame after frame. It mirrors what a decoder holds, so rounding errors never add up. */
export class ColumnEncoder {
  readonly #step: number | undefined;
  #steps: Int32Array = new Int32Array(0);
  /** How the steps changed in the last frame. */
  #trend: Int32Array = new Int32Array(0);
  /** The values of the last frame, if it was exact. */
  #exact: Float64Array | undefined;

  constructor(step: number | undefined) {
    this.#step = step;
  }

  move(sources: Int32Array): void {
    this.#steps = moveRows(this.#steps, sources, new Int32Array(sources.length));
    this.#trend = moveRows(this.#trend, sources, new Int32Array(sources.length));
    this.#exact &&= moveRows(this.#exact, sources, new Float64Array(sources.length));
  }

  /** Takes the next frame's values, and writes how they differ. A new row has no trend afterwards. */
  advance(values: Float64Array, added: Int32Array, mayPredict: boolean, scratch: Scratch, out: ByteWriter): void {
    if (this.#step !== undefined && quantise(values, this.#step, scratch.steps)) {
      this.#advanceSteps(mayPredict, scratch, out);
      for (let n = 0; n < added.length; n++) this.#trend[added[n]!] = 0;
      this.#exact = undefined;
    } else {
      writeExact(values, this.#exact, scratch, out);
      this.#steps.fill(0);
      this.#trend.fill(0);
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

  #advanceSteps(mayPredict: boolean, scratch: Scratch, out: ByteWriter): void {
    const { steps: next, rows, residuals } = scratch;
    const steps = this.#steps;
    const trend = this.#trend;
    const method = mayPredict && gainOfPredicting(next, steps, trend) > 0 ? PREDICTED : PLAIN;
    const trendMask = method === PREDICTED ? -1 : 0;
    let count = 0;
    // Writing every row and keeping only the changed ones spares a branch that cannot be predicted.
    for (let row = 0; row < steps.length; row++) {
      const change = (next[row]! - steps[row]!) | 0;
      const residual = (change - (trend[row]! & trendMask)) | 0;
      trend[row] = change;
      rows[count] = row;
      residuals[count] = residual;
      count += notZero(residual);
    }
    steps.set(next);
    writeResiduals(method, count, scratch, out);
  }
}

/** Rounds to whole steps. False if a value is too large for that, or is not finite. */
function quantise(values: Float64Array, step: number, steps: Int32Array): boolean {
  for (let row = 0; row < values.length; row++) {
    const rounded = Math.floor(values[row]! / step + 0.5);
    if (!(Math.abs(rounded) < STEP_LIMIT)) return false;
    steps[row] = rounded;
  }
  return true;
}

/** About how many bytes it saves to assume that each value goes on changing as it did. */
function gainOfPredicting(next: Int32Array, steps: Int32Array, trend: Int32Array): number {
  let gain = 0;
  for (let row = 0; row < steps.length; row++) {
    const change = (next[row]! - steps[row]!) | 0;
    gain = (gain + sizeOf(change) - sizeOf((change - trend[row]!) | 0)) | 0;
  }
  return gain;
}

/** 0 for 0, 1 for what fits in a byte, and 2 for the rest. */
function sizeOf(residual: number): number {
  return notZero(residual) + notZero(((residual + 64) | 0) >> 7);
}

function notZero(value: number): number {
  return (value | (0 - value)) >>> 31;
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
