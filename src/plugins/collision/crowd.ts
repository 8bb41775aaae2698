import { BodyGrid, IntList } from './body-grid.ts';

/** No two centres come nearer than this share of the sum of their radii. It is a hair above four fifths. */
export const CORE = 0.81;

/** The working memory of one tick, by slot. Nothing in it outlasts the tick. */
export class Crowd {
  readonly grid = new BodyGrid();
  /** Two slots for each pair of bodies that may touch in this tick. */
  readonly pairs = new IntList();
  /** The same by body: those of slot i are `neighbours` from `starts[i]` up to `starts[i + 1]`. */
  starts = new Int32Array(1);
  neighbours = new Int32Array(0);
  radius = new Float64Array(0);
  /** The move that the other plugins gave it. */
  moveX = new Float64Array(0);
  moveZ = new Float64Array(0);
  /** The farthest that it gets in this tick, by its own move or by being pushed. */
  range = new Float64Array(0);
  /** How fast it closes in on its `blocker`. */
  closing = new Float64Array(0);

  reserve(count: number): void {
    if (this.radius.length >= count) return;
    this.starts = new Int32Array(2 * count + 1);
    for (const name of ['radius', 'moveX', 'moveZ', 'range', 'closing'] as const)
      this[name] = new Float64Array(2 * count);
  }

  /** Fills `neighbours` from `pairs`, by a counting sort. */
  sortPairs(count: number): void {
    const { values, length } = this.pairs;
    if (this.neighbours.length < length) this.neighbours = new Int32Array(values.length);
    const { starts, neighbours } = this;
    starts.fill(0, 0, count + 1);
    for (let n = 0; n < length; n++) starts[values[n]!]!++;
    for (let i = 1; i <= count; i++) starts[i]! += starts[i - 1]!;
    for (let n = length - 1; n >= 0; n--) neighbours[--starts[values[n]!]!] = values[n ^ 1]!;
  }
}
