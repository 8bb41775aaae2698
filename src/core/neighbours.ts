import type { SlotList } from './slot-list.ts';

export interface Points {
  readonly count: number;
  readonly x: Float64Array;
  readonly z: Float64Array;
}

/** The cell along one axis. Anything outside, and NaN, lands in a border cell. */
function cellAlong(offset: number, scale: number, cells: number): number {
  const cell = offset * scale;
  return cell >= cells ? cells - 1 : cell > 0 ? cell | 0 : 0;
}

/** Moving points, sorted into a uniform grid of about one point a cell. It is built when first asked after a change. */
export class Neighbours {
  readonly #points: Points;
  #isStale = true;
  #minX = 0;
  #minZ = 0;
  #scale = 1;
  #columns = 1;
  #rows = 1;
  /** Cell c holds the entries from starts[c] up to starts[c + 1], so a row of cells is one run of entries. */
  #starts = new Int32Array(0);
  #slots = new Int32Array(0);
  #x = new Float64Array(0);
  #z = new Float64Array(0);

  constructor(points: Points) {
    this.#points = points;
  }

  invalidate(): void {
    this.#isStale = true;
  }

  near(x: number, z: number, radius: number, list: SlotList): Int32Array {
    if (this.#isStale) this.#build();
    const starts = this.#starts;
    const slots = this.#slots;
    const xs = this.#x;
    const zs = this.#z;
    const columns = this.#columns;
    const firstColumn = cellAlong(x - radius - this.#minX, this.#scale, columns);
    const lastColumn = cellAlong(x + radius - this.#minX, this.#scale, columns);
    const lastRow = cellAlong(z + radius - this.#minZ, this.#scale, this.#rows);
    const reach = radius >= 0 ? radius * radius : -1;
    let found = 0;
    for (let row = cellAlong(z - radius - this.#minZ, this.#scale, this.#rows); row <= lastRow; row++) {
      const from = starts[row * columns + firstColumn]!;
      const to = starts[row * columns + lastColumn + 1]!;
      const result = list.reserve(found + to - from);
      for (let entry = from; entry < to; entry++) {
        const dx = xs[entry]! - x;
        const dz = zs[entry]! - z;
        result[found] = slots[entry]!;
        found += +(dx * dx + dz * dz <= reach);
      }
    }
    return list.sorted(found);
  }

  #build(): void {
    const { count, x, z } = this.#points;
    this.#fit();
    const cells = this.#columns * this.#rows;
    if (this.#starts.length < cells + 1) this.#starts = new Int32Array(cells + (cells >> 2) + 1);
    if (this.#slots.length < count) {
      this.#slots = new Int32Array(x.length);
      this.#x = new Float64Array(x.length);
      this.#z = new Float64Array(x.length);
    }
    // A counting sort: each cell's end is found first, and moves back to its start as the cell fills.
    const starts = this.#starts.fill(0, 0, cells + 1);
    for (let slot = 0; slot < count; slot++) starts[this.#cellAt(x[slot]!, z[slot]!)]!++;
    for (let cell = 1; cell <= cells; cell++) starts[cell]! += starts[cell - 1]!;
    for (let slot = count - 1; slot >= 0; slot--) {
      const entry = --starts[this.#cellAt(x[slot]!, z[slot]!)]!;
      this.#slots[entry] = slot;
      this.#x[entry] = x[slot]!;
      this.#z[entry] = z[slot]!;
    }
    this.#isStale = false;
  }

  /** Lays the grid over the points themselves, so that a herd in a huge world still spreads over many cells. */
  #fit(): void {
    const { count, x, z } = this.#points;
    let minX = Infinity;
    let minZ = Infinity;
    let maxX = -Infinity;
    let maxZ = -Infinity;
    for (let slot = 0; slot < count; slot++) {
      if (x[slot]! < minX) minX = x[slot]!;
      if (x[slot]! > maxX) maxX = x[slot]!;
      if (z[slot]! < minZ) minZ = z[slot]!;
      if (z[slot]! > maxZ) maxZ = z[slot]!;
    }
    const width = maxX - minX;
    const depth = maxZ - minZ;
    const size = Math.max(Math.sqrt((width * depth) / count), width / count, depth / count);
    const isSpread = size > 1e-9 && size < Infinity;
    this.#minX = minX;
    this.#minZ = minZ;
    this.#scale = isSpread ? 1 / size : 0;
    this.#columns = isSpread ? Math.floor(width / size) + 1 : 1;
    this.#rows = isSpread ? Math.floor(depth / size) + 1 : 1;
  }

  #cellAt(x: number, z: number): number {
    const row = cellAlong(z - this.#minZ, this.#scale, this.#rows);
    return row * this.#columns + cellAlong(x - this.#minX, this.#scale, this.#columns);
  }
}
