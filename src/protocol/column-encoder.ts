import type { ByteWriter } from './byte-writer.ts';
import { EXACT, PLAIN, PREDICTED, STEP_LIMIT } from './format.ts';
import { copyOver, moved, type RowChanges } from './row-changes.ts';

/** Room to work in, as long as a table, and shared by its columns. */
export interface Scratch {
  readonly rows: Int32Array;
  readonly residuals: Int32Array;
}

const nearestStep = (value: number, step: number): number => Math.floor(value / step + 0.5);

const notZero = (value: number): number => (value | (0 - value)) >>> 31;

/** 0 for 0, 1 for what fits in a byte, and 2 for the rest. */
const sizeOf = (residual: number): number => notZero(residual) + notZero(((residual + 64) | 0) >> 7);

/** Writes one field frame after frame. It mirrors what a decoder holds, so rounding errors never add up. */
export class ColumnEncoder {
  readonly #step: number | undefined;
  /** For each row its steps, and then its trend: how they changed in the last frame. One array is faster than two. */
  #pairs: Int32Array;
  /** The values of the last frame, if it was exact. */
  #exact: Float64Array | undefined;

  constructor(step: number | undefined, rows = 0) {
    this.#step = step;
    this.#pairs = new Int32Array(2 * rows);
  }

  move(changes: RowChanges): void {
    this.#pairs = moved(this.#pairs, 2, changes);
    this.#exact &&= moved(this.#exact, 1, changes);
  }

  /** Takes the next frame's values, and writes how they differ. A new row has no trend afterwards. */
  advance(values: Float64Array, added: Int32Array, mayPredict: boolean, scratch: Scratch, out: ByteWriter): void {
    const step = this.#step;
    if (step !== undefined && writeSteps(values, step, this.#pairs, mayPredict, scratch, out)) {
      for (let n = 0; n < added.length; n++) this.#pairs[2 * added[n]! + 1] = 0;
      this.#exact = undefined;
    } else {
      writeExact(values, this.#exact, scratch, out);
      this.#pairs.fill(0);
      this.#exact = copyOver(this.#exact ?? new Float64Array(0), values);
    }
  }

  /** Writes the present values for a decoder that holds nothing. */
  writeWhole(scratch: Scratch, out: ByteWriter): void {
    if (this.#exact) return writeExact(this.#exact, new Float64Array(this.#exact.length), scratch, out);
    const { rows, residuals } = scratch;
    const pairs = this.#pairs;
    let count = 0;
    for (let row = 0; 2 * row < pairs.length; row++) {
      rows[count] = row;
      residuals[count] = pairs[2 * row]!;
      count += notZero(pairs[2 * row]!);
    }
    writeResiduals(PLAIN, count, scratch, out);
  }
}

/** False, with nothing written and the pairs spoilt, if a value is too large for whole steps or is not finite. */
function writeSteps(
  values: Float64Array,
  step: number,
  pairs: Int32Array,
  mayPredict: boolean,
  scratch: Scratch,
  out: ByteWriter,
): boolean {
  const candidates = scratch.rows.subarray(0, findCandidates(values, step, pairs, scratch.rows));
  const method = mayPredict && gainOfPredicting(values, step, pairs, candidates) > 0 ? PREDICTED : PLAIN;
  const count = takeSteps(values, step, pairs, candidates, scratch.residuals, method);
  if (count >= 0) writeResiduals(method, count, scratch, out);
  return count >= 0;
}

/**
 * Updates the pairs of these rows, keeps those with a residual at the front, and returns how many, or −1. Nothing may
 * follow the loop: V8 can compile it before that code has run, and then falls back to the interpreter there on each call.
 */
function takeSteps(
  values: Float64Array,
  step: number,
  pairs: Int32Array,
  rows: Int32Array,
  residuals: Int32Array,
  method: number,
): number {
  const trendMask = method === PREDICTED ? -1 : 0;
  let count = 0;
  for (let n = 0; n < rows.length; n++) {
    const row = rows[n]!;
    const at = row << 1;
    const steps = nearestStep(values[row]!, step);
    if (!(Math.abs(steps) < STEP_LIMIT)) return -1;
    const change = ((steps | 0) - pairs[at]!) | 0;
    const residual = (change - (pairs[at | 1]! & trendMask)) | 0;
    pairs[at] = steps;
    pairs[at | 1] = change;
    rows[count] = row;
    residuals[count] = residual;
    count += notZero(residual);
  }
  return count;
}

/** 0 if a row has no trend and is sure to round to the steps that it has. The gap to a half covers any rounding error. */
const mayChange = (unrounded: number, steps: number, trend: number): number =>
  (1 - Number(Math.abs(unrounded - steps) < 0.499)) | notZero(trend);

/**
 * Lists the rows that may have left their step, or that have a trend, and returns how many. Every row is written and
 * only some are kept, which spares a branch. Four rows a round is twice as fast, as V8 checks each array in each round.
 */
function findCandidates(values: Float64Array, step: number, pairs: Int32Array, rows: Int32Array): number {
  const scale = 1 / step;
  let count = 0;
  for (; count < values.length % 4; count++) rows[count] = count;
  for (let row = count; row < values.length; row += 4) {
    const at = row << 1;
    rows[count] = row;
    count += mayChange(values[row]! * scale, pairs[at]!, pairs[at + 1]!);
    rows[count] = row + 1;
    count += mayChange(values[row + 1]! * scale, pairs[at + 2]!, pairs[at + 3]!);
    rows[count] = row + 2;
    count += mayChange(values[row + 2]! * scale, pairs[at + 4]!, pairs[at + 5]!);
    rows[count] = row + 3;
    count += mayChange(values[row + 3]! * scale, pairs[at + 6]!, pairs[at + 7]!);
  }
  return count;
}

/** Enough rows to tell which method is better. The choice changes a frame's size, and never its values. */
const MAX_SAMPLED = 200;
/** Of a list of middling length, one row in so many is enough. */
const SAMPLE_STRIDE = 8;
const MIN_SAMPLED = 32;

/** Above 0 if it saves bytes to assume that the value of each of these rows goes on changing as it did. */
function gainOfPredicting(values: Float64Array, step: number, pairs: Int32Array, rows: Int32Array): number {
  let gain = 0;
  const sampled = Math.min(MAX_SAMPLED, Math.max(MIN_SAMPLED, rows.length / SAMPLE_STRIDE));
  for (let n = 0, stride = Math.ceil(rows.length / sampled); n < rows.length; n += stride) {
    const row = rows[n]!;
    const change = (nearestStep(values[row]!, step) - pairs[2 * row]!) | 0;
    gain = (gain + sizeOf(change) - sizeOf((change - pairs[2 * row + 1]!) | 0)) | 0;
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
