import { SlotList } from '../storage/slot-list.ts';
import { OccupancyMask } from './occupancy-mask.ts';
import type { Points } from './spatial-hash.ts';

export interface Circle {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

/** Pair n, below `count`, is the slot `slots[n]` and the circle numbered `circles[n]`. */
export interface Pairs {
  readonly count: number;
  readonly slots: Int32Array;
  readonly circles: Int32Array;
}

/** Covers the rounding of a point on a rim. */
const MARGIN = 1e-6;
const SMALLEST_CELL = 2;
const MAX_COLUMNS = 1024;
/** Bounds the memory of a grid, however large its circles are. */
const ENTRIES_PER_CIRCLE = 64;
const SPARE_ENTRIES = 4096;
/** Bounds the memory of `pairs`, however many circles overlap. */
const PAIRS_PER_BATCH = 512;

/** The row or column of a coordinate. One outside the world counts as on its border. */
const along = (coordinate: number, scale: number, columns: number): number => {
  const cell = coordinate * scale + columns * 0.5;
  return cell >= columns ? columns - 1 : cell > 0 ? cell | 0 : 0;
};

/**
 * Fixed circles, sorted into square cells. Each cell lists the circles that reach into it, in their given order:
 *
 * ```ts
 * const cell = grid.cellAt(x, z);
 * for (let entry = grid.starts[cell]; entry < grid.starts[cell + 1]; entry++) circles[grid.items[entry]];
 * ```
 */
export class CircleGrid {
  readonly starts: Int32Array;
  readonly items: Int32Array;
  /** The x, z and radius of each circle in turn. */
  private readonly shapes: Float64Array;
  private readonly columns: number;
  /** Cells per unit. */
  private readonly scale: number;
  private mask: OccupancyMask | undefined;
  private readonly inside = new SlotList();
  private readonly pairedSlots = new SlotList();
  private readonly pairedCircles = new SlotList();

  constructor(circles: readonly Circle[], halfSize: number) {
    this.shapes = new Float64Array(3 * circles.length);
    circles.forEach(({ x, z, radius }, n) => {
      this.shapes[3 * n] = x;
      this.shapes[3 * n + 1] = z;
      this.shapes[3 * n + 2] = radius;
    });
    this.columns = columnsFor(circles, 2 * halfSize);
    this.scale = this.columns / (2 * halfSize);
    const runs = runsOf(this.shapes, this.scale, this.columns);
    this.starts = endsOf(runs, this.columns * this.columns);
    this.items = fillCells(runs, this.starts);
  }

  /** The cell of a point. One outside the world counts as on its border. */
  cellAt(x: number, z: number): number {
    const { scale, columns } = this;
    return along(z, scale, columns) * columns + along(x, scale, columns);
  }

  /** Whether a point is inside any circle. */
  covers(x: number, z: number): boolean {
    const { starts, items, shapes } = this;
    const cell = this.cellAt(x, z);
    for (let entry = starts[cell]!; entry < starts[cell + 1]!; entry++) {
      const at = 3 * items[entry]!;
      const dx = x - shapes[at]!;
      const dz = z - shapes[at + 1]!;
      if (dx * dx + dz * dz < shapes[at + 2]! * shapes[at + 2]!) return true;
    }
    return false;
  }

  /** The slots of all creatures or things that are inside any circle, in id order. The next call reuses the list. */
  covered(rows: Points): Int32Array {
    if (this.shapes.length === 0) return this.inside.view(0);
    this.mask ??= new OccupancyMask(this.shapes, this.scale, this.columns);
    const candidates = this.mask.candidates(rows, this.inside);
    const { x, z } = rows;
    const { slots } = this.inside;
    let found = 0;
    for (let n = 0; n < candidates; n++) {
      const slot = slots[n]!;
      if (this.covers(x[slot]!, z[slot]!)) slots[found++] = slot;
    }
    return this.inside.view(found);
  }

  /**
   * Pairs each of some slots with the circles of its cell: those that it is inside, and a few more. One loop over the
   * pairs is faster than a short loop for each slot, whose end cannot be predicted. They come in batches, each of
   * which reuses the arrays of the last.
   */
  *pairs(rows: Points, among: Int32Array): Generator<Pairs, void> {
    const circles = this.shapes.length / 3;
    if (circles === 0) return;
    // The slot that fills a batch may bring every circle, and two spare pairs.
    const room = Math.min(PAIRS_PER_BATCH, among.length * circles) + circles + 2;
    const batch = { count: 0, slots: this.pairedSlots.reserve(room), circles: this.pairedCircles.reserve(room) };
    for (let next = 0; next < among.length;) {
      next = this.fill(batch, rows, among, next);
      yield batch;
    }
  }

  /** The numbers of the circles that come within `radius` of a point, in rising order. @internal */
  near(x: number, z: number, radius: number, list: SlotList): Int32Array {
    const { starts, items, shapes, scale, columns } = this;
    const firstColumn = along(x - radius, scale, columns);
    const lastColumn = along(x + radius, scale, columns);
    const lastRow = along(z + radius, scale, columns);
    let found = 0;
    for (let row = along(z - radius, scale, columns); row <= lastRow; row++) {
      const end = starts[row * columns + lastColumn + 1]!;
      for (let entry = starts[row * columns + firstColumn]!; entry < end; entry++) {
        const at = 3 * items[entry]!;
        const dx = shapes[at]! - x;
        const dz = shapes[at + 1]! - z;
        const reach = radius + shapes[at + 2]!;
        if (dx * dx + dz * dz <= reach * reach) list.reserve(found + 1)[found++] = items[entry]!;
      }
    }
    // A circle is listed in each cell that it reaches.
    return list.distinct(found);
  }

  /** Fills a batch with the pairs of the slots from `among[from]` on, and returns where the next batch starts. */
  private fill(batch: Pairs & { count: number }, { x, z }: Points, among: Int32Array, from: number): number {
    const { starts, items } = this;
    const { slots, circles } = batch;
    // The arithmetic makes V8 unbox these once, and not in every round.
    const columns = this.columns | 0;
    const scale = this.scale * 1;
    const middle = columns * 0.5;
    let count = 0;
    let next = from | 0;
    for (; next < among.length && count < PAIRS_PER_BATCH; next++) {
      const slot = among[next]!;
      const column = (x[slot]! * scale + middle) | 0;
      const row = (z[slot]! * scale + middle) | 0;
      const isWithin = (column | row) >= 0 && column < columns && row < columns;
      const cell = isWithin ? Math.imul(row, columns) + column : this.cellAt(x[slot]!, z[slot]!);
      const start = starts[cell]!;
      const length = starts[cell + 1]! - start;
      // Few cells have more than two circles. Two pairs are always written, and the next slot overwrites any surplus.
      slots[count] = slots[count + 1] = slot;
      circles[count] = items[start]!;
      circles[count + 1] = items[start + 1]!;
      for (let n = 2; n < length; n++) {
        slots[count + n] = slot;
        circles[count + n] = items[start + n]!;
      }
      count += length;
    }
    batch.count = count;
    return next;
  }
}

function columnsFor(circles: readonly Circle[], width: number): number {
  if (circles.length === 0) return 1;
  const budget = ENTRIES_PER_CIRCLE * circles.length + SPARE_ENTRIES;
  let columns = Math.min(MAX_COLUMNS, Math.ceil(width / SMALLEST_CELL), Math.ceil(Math.sqrt(budget)));
  const entries = (): number =>
    circles.reduce((sum, { radius }) => {
      const span = Math.min(columns, (2 * radius * columns) / width + 1);
      return sum + span * span;
    }, 0);
  while (columns > 1 && entries() > budget) columns >>= 1;
  return columns;
}

/** Three numbers for each row of cells that a circle reaches: the circle, and its first and last cell there. */
function runsOf(shapes: Float64Array, scale: number, columns: number): Int32Array {
  let rows = 0;
  for (let at = 0; at < shapes.length; at += 3) {
    const reach = shapes[at + 2]! + MARGIN;
    rows += Math.max(
      0,
      along(shapes[at + 1]! + reach, scale, columns) - along(shapes[at + 1]! - reach, scale, columns) + 1,
    );
  }
  const runs = new Int32Array(3 * rows);
  for (let at = 0, circle = 0, length = 0; at < shapes.length; at += 3, circle++) {
    const x = shapes[at]!;
    const z = shapes[at + 1]!;
    const reach = shapes[at + 2]! + MARGIN;
    const home = along(z, scale, columns);
    const lastRow = along(z + reach, scale, columns);
    for (let row = along(z - reach, scale, columns); row <= lastRow; row++) {
      // The rows at the border reach outward without end.
      const dz = Number(row !== home) * ((row + Number(row < home) - columns * 0.5) / scale - z);
      const squared = reach * reach - dz * dz;
      const halfChord = squared > 0 ? Math.sqrt(squared) : 0;
      runs[length++] = circle;
      runs[length++] = row * columns + along(x - halfChord, scale, columns);
      runs[length++] = row * columns + along(x + halfChord, scale, columns);
    }
  }
  return runs;
}

/** The first half of a counting sort: where each cell's entries end. */
function endsOf(runs: Int32Array, cells: number): Int32Array {
  const ends = new Int32Array(cells + 1);
  // Marks where each run starts and stops. One running sum of those is a cell's count, and a second its end.
  for (let at = 0; at < runs.length; at += 3) {
    ends[runs[at + 1]!]!++;
    ends[runs[at + 2]! + 1]!--;
  }
  for (let cell = 0, count = 0, total = 0; cell < ends.length; cell++) {
    count = (count + ends[cell]!) | 0;
    ends[cell] = total = (total + count) | 0;
  }
  return ends;
}

/** The second half: each cell's end moves back to its start as the cell fills. `pairs` reads two entries too many. */
function fillCells(runs: Int32Array, ends: Int32Array): Int32Array {
  const items = new Int32Array(ends[ends.length - 1]! + 2);
  for (let at = runs.length - 3; at >= 0; at -= 3) {
    const circle = runs[at]!;
    for (let cell = runs[at + 1]!, last = runs[at + 2]!; cell <= last; cell++) items[--ends[cell]!] = circle;
  }
  return items;
}
