import type { SlotList } from './slot-list.ts';

export interface Circle {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

const SMALLEST_CELL = 2;
const MOST_COLUMNS = 1024;
/** Bounds the memory of a grid, however large its circles are. */
const ENTRIES_PER_CIRCLE = 64;
const SPARE_ENTRIES = 4096;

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
  private readonly circles: readonly Circle[];
  private readonly halfSize: number;
  private readonly columns: number;
  /** Cells per unit. */
  private readonly scale: number;

  constructor(circles: readonly Circle[], halfSize: number) {
    this.circles = circles;
    this.halfSize = halfSize;
    this.columns = columnsFor(circles, 2 * halfSize);
    this.scale = this.columns / (2 * halfSize);

    const cells = this.columns * this.columns;
    const starts = new Int32Array(cells + 1);
    for (const circle of circles) this.visit(circle, (cell) => starts[cell]!++);
    for (let cell = 1; cell <= cells; cell++) starts[cell]! += starts[cell - 1]!;
    const items = new Int32Array(starts[cells]!);
    for (let n = circles.length - 1; n >= 0; n--) this.visit(circles[n]!, (cell) => (items[--starts[cell]!] = n));
    this.starts = starts;
    this.items = items;
  }

  /** The cell of a point. One outside the world counts as on its border. */
  cellAt(x: number, z: number): number {
    return this.along(z) * this.columns + this.along(x);
  }

  /** The numbers of the circles that come within `radius` of a point, in rising order. */
  near(x: number, z: number, radius: number, list: SlotList): Int32Array {
    const { starts, items, circles, columns } = this;
    let found = 0;
    for (let row = this.along(z - radius); row <= this.along(z + radius); row++) {
      const end = starts[row * columns + this.along(x + radius) + 1]!;
      for (let entry = starts[row * columns + this.along(x - radius)]!; entry < end; entry++) {
        const circle = circles[items[entry]!]!;
        const dx = circle.x - x;
        const dz = circle.z - z;
        const reach = radius + circle.radius;
        if (dx * dx + dz * dz <= reach * reach) list.reserve(found + 1)[found++] = items[entry]!;
      }
    }
    // A circle is listed in each cell that it reaches.
    const numbers = list.sorted(found);
    let distinct = 0;
    for (let n = 0; n < found; n++) {
      if (distinct === 0 || numbers[n] !== numbers[distinct - 1]) numbers[distinct++] = numbers[n]!;
    }
    return list.view(distinct);
  }

  private along(coordinate: number): number {
    const cell = (coordinate + this.halfSize) * this.scale;
    return cell >= this.columns ? this.columns - 1 : cell > 0 ? cell | 0 : 0;
  }

  /** How far a coordinate lies from a row or column of cells. Those at the border reach outward without end. */
  private gap(coordinate: number, cell: number): number {
    const home = this.along(coordinate);
    if (home === cell) return 0;
    return Math.abs((home < cell ? cell : cell + 1) / this.scale - this.halfSize - coordinate);
  }

  private visit({ x, z, radius }: Circle, each: (cell: number) => unknown): void {
    const reach = radius + 1e-6;
    for (let row = this.along(z - reach); row <= this.along(z + reach); row++) {
      const dz = this.gap(z, row);
      const halfChord = Math.sqrt(Math.max(0, reach * reach - dz * dz));
      const last = this.along(x + halfChord);
      for (let column = this.along(x - halfChord); column <= last; column++) each(row * this.columns + column);
    }
  }
}

function columnsFor(circles: readonly Circle[], width: number): number {
  if (circles.length === 0) return 1;
  const budget = ENTRIES_PER_CIRCLE * circles.length + SPARE_ENTRIES;
  let columns = Math.min(MOST_COLUMNS, Math.ceil(width / SMALLEST_CELL), Math.ceil(Math.sqrt(budget)));
  const entries = (): number =>
    circles.reduce((sum, { radius }) => {
      const span = Math.min(columns, (2 * radius * columns) / width + 1);
      return sum + span * span;
    }, 0);
  while (columns > 1 && entries() > budget) columns >>= 1;
  return columns;
}
