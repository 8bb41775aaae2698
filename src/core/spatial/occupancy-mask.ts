import type { RunKernel } from '../kernel/run-kernel.ts';
import type { SlotList } from '../storage/slot-list.ts';
import kernel from './occupancy-mask.generated.ts';
import type { Points } from './spatial-hash.ts';

/** Covers the rounding of a point on a rim. */
const MARGIN = 1e-6;

const placeOf = (column: number, row: number, bits: number, mask: number): number =>
  ((row & mask) << bits) | (column & mask);

/**
 * Rules out most of the points that are in none of some circles, with one look at a table each. The table repeats
 * across the plane like a tile, so that no point lies outside it and none needs a test of its range.
 */
export class OccupancyMask {
  readonly #marks: Uint8Array;
  /** Cells per unit. */
  readonly #scale: number;
  /** A side of the table has 2 to this power cells. */
  readonly #bits: number;
  readonly #inputs: object;

  /** `shapes` has the x, z and radius of each circle in turn. */
  constructor(shapes: Float64Array, scale: number, leastColumns: number) {
    const bits = 32 - Math.clz32(leastColumns - 1);
    const mask = (1 << bits) - 1;
    const marks = new Uint8Array(1 << (2 * bits));
    const spanOf = (centre: number, radius: number): [first: number, last: number] => {
      const first = Math.trunc((centre - radius) * scale);
      return [first, Math.min(first + mask, Math.trunc((centre + radius) * scale))];
    };
    for (let at = 0; at < shapes.length; at += 3) {
      const [left, right] = spanOf(shapes[at]!, shapes[at + 2]! + MARGIN);
      const [top, bottom] = spanOf(shapes[at + 1]!, shapes[at + 2]! + MARGIN);
      for (let row = 0; row <= bottom - top; row++) {
        for (let column = 0; column <= right - left; column++) marks[placeOf(left + column, top + row, bits, mask)] = 1;
      }
    }
    this.#marks = marks;
    this.#scale = scale;
    this.#bits = bits;
    this.#inputs = Object.freeze({ marks, scale, bits, shapes, circles: shapes.length / 3 });
  }

  /** Lists the slots that may be in a circle, in rising order, and returns how many. */
  candidates(rows: Points & { readonly runKernel?: RunKernel }, list: SlotList): number {
    const { count, x, z } = rows;
    const listed = rows.runKernel?.(kernel, this.#inputs, rows);
    if (listed) {
      list.reserve(listed.length).set(listed);
      return listed.length;
    }
    const marks = this.#marks;
    // The arithmetic makes V8 unbox these once, and not in every round.
    const scale = this.#scale * 1;
    const bits = this.#bits | 0;
    const mask = (1 << bits) - 1;
    const whole = count & ~3;
    let found = 0;
    // V8 checks an array's type and size once in a round, so four slots to a round cost little more than two alone.
    for (let slot = 0; slot < whole; slot += 4) {
      const a = marks[placeOf(x[slot]! * scale, z[slot]! * scale, bits, mask)]!;
      const b = marks[placeOf(x[slot + 1]! * scale, z[slot + 1]! * scale, bits, mask)]!;
      const c = marks[placeOf(x[slot + 2]! * scale, z[slot + 2]! * scale, bits, mask)]!;
      const d = marks[placeOf(x[slot + 3]! * scale, z[slot + 3]! * scale, bits, mask)]!;
      if ((a | b | c | d) === 0) continue;
      const slots = list.reserve(found + 4);
      slots[found] = slot;
      slots[(found += a)] = slot + 1;
      slots[(found += b)] = slot + 2;
      slots[(found += c)] = slot + 3;
      found += d;
    }
    for (let slot = whole; slot < count; slot++) list.reserve(found + 1)[found++] = slot;
    return found;
  }
}
