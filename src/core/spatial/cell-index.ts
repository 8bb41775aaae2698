// Where creatures are right now, for models in which they act one at a time.
import { columnsFor } from '../scenario/layer-grids.ts';
import type { SlotList } from '../storage/slot-list.ts';
import type { Points } from './spatial-hash.ts';

/** With fewer cells than this for each creature, clearing them all is quicker than finding those in use. */
const FEW_CELLS = 16;

/** The column or row of a coordinate. One outside the world counts as on its border. */
export function along(coordinate: number, halfSize: number, cell: number, columns: number): number {
  const place = (coordinate + halfSize) / cell;
  return place >= columns ? columns - 1 : place > 0 ? place | 0 : 0;
}

/** Those who have been removed, but still have their slots. */
interface Leaving {
  readonly slots: readonly number[];
}

/** In `previous`, for a creature that is in no list. */
const UNLISTED = -1;

/**
 * A doubly linked list of slots for each cell, so that a move costs the same in any crowd. Links are slots plus 1, and
 * 0 ends a list. `previous[0]` takes the writes that have no place, which saves branches that cannot be predicted.
 */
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
    const { first, cell, columns } = this;
    const { count, x, z } = this.#points;
    if (first.length < FEW_CELLS * this.#count) first.fill(0);
    else for (let link = 1; link <= this.#count; link++) first[this.#cells[link]!] = 0;
    if (this.next.length <= count) {
      this.next = new Int32Array(x.length + 1);
      this.#previous = new Int32Array(x.length + 1);
      this.#cells = new Int32Array(x.length + 1);
    }
    const [next, previous, cells, halfSize] = [this.next, this.#previous, this.#cells, this.#halfSize];
    let sharing = 0;
    previous.fill(0, 0, count + 1);
    for (let link = count; link > 0; link--) {
      const index =
        along(z[link - 1]!, halfSize, cell, columns) * columns + along(x[link - 1]!, halfSize, cell, columns);
      const after = first[index]!;
      cells[link] = index;
      next[link] = after;
      previous[after] = first[index] = link;
      sharing += Number(after !== 0);
    }
    this.#count = count;
    this.sharing = sharing;
  }

  remove(slot: number): void {
    const { next } = this;
    const previous = this.#previous;
    const before = previous[slot + 1]!;
    if (before === UNLISTED) return;
    const after = next[slot + 1]!;
    this.sharing -= Number((before | after) !== 0);
    if (before === 0) this.first[this.#cells[slot + 1]!] = after;
    else next[before] = after;
    previous[after] = before;
    previous[slot + 1] = UNLISTED;
  }

  move(slot: number): void {
    const previous = this.#previous;
    const link = slot + 1;
    if (previous[link] === UNLISTED) return;
    this.remove(slot);
    const index = this.along(this.#points.z[slot]!) * this.columns + this.along(this.#points.x[slot]!);
    const after = this.first[index]!;
    this.#cells[link] = index;
    this.next[link] = after;
    previous[link] = 0;
    previous[after] = this.first[index] = link;
    this.sharing += Number(after !== 0);
  }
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

  /** Call it when a creature has been removed. */
  removed(slot: number): void {
    for (let n = 0; n < this.#built.length; n++) this.#built[n]!.remove(slot);
  }

  /** The slots in the cell numbered `index` among those of side `cell`, in id order. */
  at(cell: number, index: number, list: SlotList): Int32Array {
    const { first, next } = this.#listsOf(cell);
    let found = 0;
    for (let link = first[index]!; link !== 0; link = next[link]!) list.reserve(found + 1)[found++] = link - 1;
    return found > 1 ? list.distinct(found, this.#points.count) : list.view(found);
  }

  isEmpty(cell: number, index: number): boolean {
    return this.#listsOf(cell).first[index] === 0;
  }

  /** The slots in the cells at some offsets from `base`: cell by cell, and within each in id order. */
  inCells(cell: number, base: number, offsets: Int32Array, list: SlotList): Int32Array {
    const lists = this.#listsOf(cell);
    const slots = list.reserve(this.#points.count + 1);
    return list.view((lists.sharing === 0 ? listSingles : listCrowds)(lists, base, offsets, slots));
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
        for (let link = first[index]!; link !== 0; link = next[link]!) {
          const dx = points.x[link - 1]! - x;
          const dz = points.z[link - 1]! - z;
          if (dx * dx + dz * dz <= radius * radius) list.reserve(found + 1)[found++] = link - 1;
        }
      }
    }
    return list.distinct(found, this.#points.count);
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
    return this.#build(cell);
  }

  #build(cell: number): CellLists {
    const lists = this.#all.get(cell) ?? new CellLists(this.#points, this.#halfSize, cell);
    this.#all.set(cell, lists);
    lists.build();
    for (const slot of this.#leaving.slots) lists.remove(slot);
    this.#built.push(lists);
    return lists;
  }
}

/**
 * For cells with at most one creature. Whether a cell is occupied cannot be predicted, so each is written, and an empty
 * one written over. V8 checks each array once in a round, so a round takes four cells.
 */
function listSingles({ first }: CellLists, base: number, offsets: Int32Array, slots: Int32Array): number {
  let found = 0;
  let n = 0;
  for (; n + 3 < offsets.length; n += 4) {
    const a = first[base + offsets[n]!]! - 1;
    const b = first[base + offsets[n + 1]!]! - 1;
    const c = first[base + offsets[n + 2]!]! - 1;
    const d = first[base + offsets[n + 3]!]! - 1;
    slots[found] = a;
    slots[(found += ~a >>> 31)] = b;
    slots[(found += ~b >>> 31)] = c;
    slots[(found += ~c >>> 31)] = d;
    found += ~d >>> 31;
  }
  for (; n < offsets.length; n++) found += ~(slots[found] = first[base + offsets[n]!]! - 1) >>> 31;
  return found;
}

function listCrowds({ first, next }: CellLists, base: number, offsets: Int32Array, slots: Int32Array): number {
  let found = 0;
  for (let n = 0; n < offsets.length; n++) {
    const start = found;
    for (let link = first[base + offsets[n]!]!; link !== 0; link = next[link]!) slots[found++] = link - 1;
    if (found - start > 1) slots.subarray(start, found).sort();
  }
  return found;
}
