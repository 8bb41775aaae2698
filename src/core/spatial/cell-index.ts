// Where creatures are right now, for models in which they act one at a time.
import { columnsFor } from '../scenario/layer-grids.ts';
import type { SlotList } from '../storage/slot-list.ts';
import type { Points } from './spatial-hash.ts';

/** The column or row of a coordinate. One outside the world counts as on its border. */
export function along(coordinate: number, halfSize: number, cell: number, columns: number): number {
  const place = (coordinate + halfSize) / cell;
  return place >= columns ? columns - 1 : place > 0 ? place | 0 : 0;
}

/** A doubly linked list of slots for each cell, so that a move costs the same in any crowd. Links are slots plus 1. */
class CellLists {
  readonly cell: number;
  readonly columns: number;
  readonly first: Int32Array;
  next = new Int32Array(0);
  /** How many creatures are not the first in their cell. */
  sharing = 0;
  #previous = new Int32Array(0);
  #cells = new Int32Array(0);
  #count = 0;
  readonly #points: Points;
  readonly #halfSize: number;

  constructor(points: Points, halfSize: number, cell: number) {
    this.cell = cell;
    this.columns = columnsFor(halfSize, cell);
    this.first = new Int32Array(this.columns * this.columns);
    this.#points = points;
    this.#halfSize = halfSize;
  }

  along(coordinate: number): number {
    return along(coordinate, this.#halfSize, this.cell, this.columns);
  }

  /** Its cost follows the number of creatures, however many cells there are. */
  build(): void {
    const { count, x } = this.#points;
    for (let slot = 0; slot < this.#count; slot++) this.first[this.#cells[slot]!] = 0;
    if (this.next.length < count) {
      this.next = new Int32Array(x.length);
      this.#previous = new Int32Array(x.length);
      this.#cells = new Int32Array(x.length);
    }
    this.#count = count;
    this.sharing = 0;
    for (let slot = count - 1; slot >= 0; slot--) this.#link(slot);
  }

  move(slot: number): void {
    const before = this.#previous[slot]!;
    const after = this.next[slot]!;
    if ((before | after) !== 0) this.sharing--;
    if (before === 0) this.first[this.#cells[slot]!] = after;
    else this.next[before - 1] = after;
    if (after !== 0) this.#previous[after - 1] = before;
    this.#link(slot);
  }

  #link(slot: number): void {
    const cell = this.along(this.#points.z[slot]!) * this.columns + this.along(this.#points.x[slot]!);
    const after = this.first[cell]!;
    this.#cells[slot] = cell;
    this.next[slot] = after;
    this.#previous[slot] = 0;
    this.first[cell] = slot + 1;
    if (after === 0) return;
    this.#previous[after - 1] = slot + 1;
    this.sharing++;
  }
}

/** Those who have been removed, but still have their slots. */
interface Leaving {
  readonly slots: readonly number[];
  has(slot: number): boolean;
}

/** Cell lists for each size of cell that is asked for. Each is built at its first use in a turn, and follows moves. */
export class CellIndex {
  readonly #points: Points;
  readonly #halfSize: number;
  readonly #leaving: Leaving;
  readonly #all = new Map<number, CellLists>();
  readonly #built: CellLists[] = [];

  constructor(points: Points, halfSize: number, leaving: Leaving) {
    this.#points = points;
    this.#halfSize = halfSize;
    this.#leaving = leaving;
  }

  invalidate(): void {
    if (this.#built.length > 0) this.#built.length = 0;
  }

  /** Call it after a creature's place has changed. */
  moved(slot: number): void {
    for (let n = 0; n < this.#built.length; n++) this.#built[n]!.move(slot);
  }

  /** The slots in the cell numbered `index` among those of side `cell`, in id order. */
  at(cell: number, index: number, list: SlotList): Int32Array {
    const { first, next } = this.#listsOf(cell);
    let found = 0;
    for (let link = first[index]!; link !== 0; link = next[link - 1]!) {
      if (!this.#leaving.has(link - 1)) list.reserve(found + 1)[found++] = link - 1;
    }
    return list.distinct(found);
  }

  isEmpty(cell: number, index: number): boolean {
    const { first, next } = this.#listsOf(cell);
    for (let link = first[index]!; link !== 0; link = next[link - 1]!) if (!this.#leaving.has(link - 1)) return false;
    return true;
  }

  /** The slots in the cells at some offsets from `base`: cell by cell, and within each in id order. */
  inCells(cell: number, base: number, offsets: Int32Array, list: SlotList): Int32Array {
    const { first, next, sharing } = this.#listsOf(cell);
    const slots = list.reserve(this.#points.count + 1);
    let found = 0;
    if (sharing === 0) {
      // Whether a cell is occupied cannot be predicted, so each is written, and an empty one written over.
      for (let n = 0; n < offsets.length; n++) {
        const link = first[base + offsets[n]!]!;
        slots[found] = link - 1;
        found += (0 - link) >>> 31;
      }
    } else {
      for (let n = 0; n < offsets.length; n++) {
        const start = found;
        for (let link = first[base + offsets[n]!]!; link !== 0; link = next[link - 1]!) slots[found++] = link - 1;
        if (found - start > 1) slots.subarray(start, found).sort();
      }
    }
    return list.view(this.#leaving.slots.length === 0 ? found : this.#dropLeaving(slots, found));
  }

  #dropLeaving(slots: Int32Array, length: number): number {
    let kept = 0;
    for (let n = 0; n < length; n++) if (!this.#leaving.has(slots[n]!)) slots[kept++] = slots[n]!;
    return kept;
  }

  /** The slots in a circle, in id order. */
  near(x: number, z: number, radius: number, list: SlotList): Int32Array {
    const points = this.#points;
    const lists = this.#listsOf(this.#cellFor(radius));
    const { first, next, columns } = lists;
    const left = lists.along(x - radius);
    const right = lists.along(x + radius);
    let found = 0;
    for (let row = lists.along(z - radius), last = lists.along(z + radius); row <= last && radius >= 0; row++) {
      for (let index = row * columns + left; index <= row * columns + right; index++) {
        for (let link = first[index]!; link !== 0; link = next[link - 1]!) {
          const dx = points.x[link - 1]! - x;
          const dz = points.z[link - 1]! - z;
          if (dx * dx + dz * dz <= radius * radius && !this.#leaving.has(link - 1))
            list.reserve(found + 1)[found++] = link - 1;
        }
      }
    }
    return list.distinct(found);
  }

  /** The world's width, halved for as long as that is at least the radius and leaves a few cells to each creature. */
  #cellFor(radius: number): number {
    let columns = 1;
    while (this.#halfSize / columns >= radius && columns * columns < 2 * this.#points.count) columns *= 2;
    return (2 * this.#halfSize) / columns;
  }

  #listsOf(cell: number): CellLists {
    const built = this.#built;
    for (let n = 0; n < built.length; n++) if (built[n]!.cell === cell) return built[n]!;
    const lists = this.#all.get(cell) ?? new CellLists(this.#points, this.#halfSize, cell);
    this.#all.set(cell, lists);
    lists.build();
    built.push(lists);
    return lists;
  }
}
