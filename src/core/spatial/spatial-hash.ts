import type { SlotList } from '../storage/slot-list.ts';

export interface Points {
  readonly count: number;
  readonly x: Float64Array;
  readonly z: Float64Array;
}

/** Cell sizes are powers of this, so that a few grids serve all radii. */
const SIZE_STEP = 4;
const SMALLEST_CELL = 1 / 1024;
/** Wider than any world. A search that reaches further looks at every point. */
const LARGEST_CELL = 1 << 24;
/** Building a grid costs about as much as looking at every point so many times. */
const SCANS_FOR_A_GRID = 6;
/** 2³² divided by the golden ratio: successive multiples lie far apart. */
const GOLDEN = 0x9e3779b9;

/** Between half the radius and twice it, so a search covers a few rows of a few cells. */
function cellSizeFor(radius: number): number {
  let size = 1;
  while (size > 2 * radius && size > SMALLEST_CELL) size /= SIZE_STEP;
  while (2 * size <= radius && size < LARGEST_CELL) size *= SIZE_STEP;
  return size;
}

/** Each row starts at a scattered bucket and runs on from there, around the end of the table. */
const bucketOf = (column: number, row: number, shift: number): number =>
  ((Math.imul(row, GOLDEN) >>> shift) + (column | 0)) & (-1 >>> shift);

/** An endless grid, folded into about one bucket for each point. How far apart the points lie makes no difference. */
class Grid {
  size = 0;
  /** There are 2 ^ (32 − shift) buckets. */
  shift = 0;
  /** Bucket b holds the entries from starts[b] up to starts[b + 1], so a row of cells is one run of entries, or two. */
  starts = new Int32Array(0);
  slots = new Int32Array(0);
  /** The x and z of each entry in turn, so that a search reads them in the order of memory. */
  places = new Float64Array(0);

  build(places: Float64Array, count: number, size: number): void {
    const scale = 1 / size;
    const shift = Math.clz32(count | 15);
    const buckets = (-1 >>> shift) + 1;
    if (this.starts.length < buckets + 1) this.starts = new Int32Array(buckets + 1);
    if (this.slots.length < count) {
      this.slots = new Int32Array(places.length >> 1);
      this.places = new Float64Array(places.length);
    }
    const { starts, slots, places: sorted } = this;
    const bucketAt = (slot: number): number =>
      bucketOf(Math.floor(places[2 * slot]! * scale), Math.floor(places[2 * slot + 1]! * scale), shift);
    // A counting sort: each bucket's end is found first, and moves back to its start as the bucket fills.
    starts.fill(0, 0, buckets + 1);
    for (let slot = 0; slot < count; slot++) starts[bucketAt(slot)]!++;
    for (let bucket = 1; bucket <= buckets; bucket++) starts[bucket]! += starts[bucket - 1]!;
    for (let slot = count - 1; slot >= 0; slot--) {
      const entry = --starts[bucketAt(slot)]!;
      slots[entry] = slot;
      sorted[2 * entry] = places[2 * slot]!;
      sorted[2 * entry + 1] = places[2 * slot + 1]!;
    }
    this.size = size;
    this.shift = shift;
  }
}

/** Moving points, as they were when first asked after a change, in a grid for each order of radius that is asked for. */
export class SpatialHash {
  readonly #points: Points;
  /** The x and z of each slot in turn. */
  #places = new Float64Array(0);
  /** The first `#built` of them are up to date. The others keep their memory for later. */
  readonly #grids: Grid[] = [];
  #built = 0;
  /** How many searches there have been since the last change, and the last time that there were any. */
  #searches = 0;
  #searchesBefore = 0;

  constructor(points: Points) {
    this.#points = points;
  }

  invalidate(): void {
    this.#searchesBefore = this.#searches || this.#searchesBefore;
    this.#built = this.#searches = 0;
  }

  /** Like `near`, while nothing moves. It builds a grid only where that is likely to pay. */
  search(x: number, z: number, radius: number, list: SlotList): Int32Array {
    const expected = Math.max(++this.#searches, this.#searchesBefore);
    if (this.#built > 0 || expected > SCANS_FOR_A_GRID) return this.near(x, z, radius, list);
    const { count, x: xs, z: zs } = this.#points;
    let found = 0;
    for (let slot = 0; slot < count; slot++) {
      const dx = xs[slot]! - x;
      const dz = zs[slot]! - z;
      if (dx * dx + dz * dz <= radius * radius) list.reserve(found + 1)[found++] = slot;
    }
    return list.view(found);
  }

  near(x: number, z: number, radius: number, list: SlotList): Int32Array {
    const { size, shift, starts, slots, places } = this.#gridOf(cellSizeFor(radius));
    if (!(radius >= 0)) return list.view(0);
    const buckets = (-1 >>> shift) + 1;
    const scale = 1 / size;
    const left = Math.floor((x - radius) * scale);
    const top = Math.floor((z - radius) * scale);
    const width = Math.floor((x + radius) * scale) - left + 1;
    const height = Math.floor((z + radius) * scale) - top + 1;
    // A search of more cells than there are buckets takes each bucket once, as if they were one row.
    const isLocal = width * height < buckets;
    const columns = isLocal ? width | 0 : buckets;
    const rows = isLocal ? height | 0 : 1;
    const count = starts[buckets]!;
    const reach = radius * radius;
    let found = 0;
    for (let row = 0; row < rows; row++) {
      const first = bucketOf(left, top + row, shift);
      const from = starts[first]!;
      const to = first + columns > buckets ? count + starts[first + columns - buckets]! : starts[first + columns]!;
      const result = list.reserve(found + to - from);
      for (let next = from; next < to; next++) {
        const entry = next < count ? next : next - count;
        const dx = places[2 * entry]! - x;
        const dz = places[2 * entry + 1]! - z;
        result[found] = slots[entry]!;
        found += Number(dx * dx + dz * dz <= reach);
      }
    }
    // Two rows may share a bucket.
    return list.distinct(found, count);
  }

  #gridOf(size: number): Grid {
    const grids = this.#grids;
    for (let n = 0; n < this.#built; n++) if (grids[n]!.size === size) return grids[n]!;
    if (this.#built === 0) this.#copyPlaces();
    const grid = (grids[this.#built++] ??= new Grid());
    grid.build(this.#places, this.#points.count, size);
    return grid;
  }

  #copyPlaces(): void {
    const { count, x, z } = this.#points;
    if (this.#places.length < 2 * count) this.#places = new Float64Array(2 * x.length);
    const places = this.#places;
    for (let slot = 0; slot < count; slot++) {
      places[2 * slot] = x[slot]!;
      places[2 * slot + 1] = z[slot]!;
    }
  }
}
