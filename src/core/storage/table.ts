import { memoize } from '../memoize.ts';
import { NONE } from '../plugin/field.ts';
import { copyOf } from '../schema/json.ts';
import { SpatialHash } from '../spatial/spatial-hash.ts';

export const ARRAYS = { f64: Float64Array, i32: Int32Array, u16: Uint16Array, u8: Uint8Array } as const;

/** Columns of no rows, which all tables share until they get some. */
export const EMPTY = {
  f64: new Float64Array(0),
  i32: new Int32Array(0),
  u16: new Uint16Array(0),
  u8: new Uint8Array(0),
};
/** With fewer rows than this for each gap, moving them one by one costs less than a call for each run. */
const SHORT_RUN = 24;

export const LAST_ID = 0x7fffffff;

export type Storage = keyof typeof ARRAYS;
export type Column = Float64Array | Int32Array | Uint16Array | Uint8Array;

export interface ColumnSpec {
  readonly name: string;
  readonly storage: Storage;
  readonly initial: number;
  /** What its codes stand for. */
  readonly labels?: readonly string[];
  /** The table whose slots it holds. */
  readonly refersTo?: string;
  /** A later version added it, so it is left out of the hash while it is all at its initial value. */
  readonly isAddition?: boolean;
}

export interface JsonColumnSpec extends Pick<ColumnSpec, 'name' | 'isAddition'> {
  readonly initial: unknown;
}

/** Makes a column of so many rows for each of a table's specs, or leaves that to the table. */
export type Allocate = (rows: number) => readonly Column[] | undefined;

const placesOf = memoize((specs: readonly ColumnSpec[]) => new Map(specs.map(({ name }, n) => [name, n])));

/** Rows in id order, without gaps, as one typed array for each column. */
export class Table {
  readonly name: string;
  readonly specs: readonly ColumnSpec[];
  readonly jsonSpecs: readonly JsonColumnSpec[];
  /** The JSON columns by name. Each stays the same array, and is as long as `count`. */
  readonly json: ReadonlyMap<string, unknown[]>;
  readonly spatialHash = new SpatialHash(this);
  /** One for each of `specs`, until the table next grows or shrinks. */
  columns: readonly Column[] = [];
  count = 0;
  capacity = 0;
  id!: Int32Array;
  x!: Float64Array;
  z!: Float64Array;
  readonly #places: ReadonlyMap<string, number>;
  #allocate: Allocate | undefined;

  constructor(name: string, specs: readonly ColumnSpec[], jsonSpecs: readonly JsonColumnSpec[] = []) {
    this.name = name;
    this.specs = specs;
    this.jsonSpecs = jsonSpecs;
    this.json = new Map(jsonSpecs.map(({ name }) => [name, []]));
    this.#places = placesOf(specs);
    this.#resize(0);
  }

  /** Where a column is in `columns`, or `NONE`. */
  placeOf(name: string): number {
    return this.#places.get(name) ?? NONE;
  }

  /** A column, until the table next grows or shrinks. */
  column<T extends Column = Column>(name: string): T {
    const place = this.placeOf(name);
    return (place === NONE ? undefined : this.columns[place]) as T;
  }

  /** Gives a run of rows one value in a column of either sort. Each gets its own copy of a JSON value. */
  fill(name: string, value: unknown, from: number, to: number): void {
    const column = this.column<Column>(name);
    if (!column) {
      const values = this.json.get(name)!;
      for (let slot = from; slot < to; slot++) values[slot] = typeof value === 'object' ? copyOf(value) : value;
    } else if (to - from === 1) column[from] = value as number;
    else column.fill(value as number, from, to);
  }

  /** The slot of an id, or `NONE`. */
  slotOf(id: number): number {
    const slot = this.firstAfter(id) - 1;
    return this.id[slot] === id ? slot : NONE;
  }

  /** A slot that came from a hook, once it is known to be in use. */
  checked(slot: number): number {
    return slot >>> 0 === slot && slot < this.count ? slot : this.#refuse(slot);
  }

  #refuse(slot: number): never {
    throw new RangeError(`${slot} is no slot of the ${this.count} ${this.name}. Hooks name them by slot, not by id.`);
  }

  /** The first slot with a higher id, or `count`. */
  firstAfter(id: number): number {
    const { count, id: ids } = this;
    if (count === 0) return 0;
    // Ids rise by at least 1 a row, so the search need only cover as many rows as have left.
    let low = Math.min(count, Math.max(0, count - (ids[count - 1]! - Math.floor(id)))) | 0;
    let high = Math.min(count, Math.max(0, id - ids[0]! + 1)) | 0;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ids[middle]! > id) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Adds rows with initial values, and returns the first one's slot. */
  append(rows: number): number {
    const first = this.count;
    // Growing by an eighth keeps appending linear, and the memory of a row within its budget.
    if (first + rows > this.capacity) this.#resize(Math.max(first + rows, this.capacity * 1.125));
    this.count += rows;
    this.specs.forEach(({ initial }, n) => this.columns[n]!.fill(initial, first, this.count));
    for (const { name, initial } of this.jsonSpecs) this.fill(name, initial, first, this.count);
    this.spatialHash.invalidate();
    return first;
  }

  /** Closes the gaps left by the rows at these slots, which must be in rising order. */
  compact(gone: Int32Array): void {
    const first = gone[0]!;
    const kept = this.count - first < SHORT_RUN * gone.length ? keptAfter(gone, this.count) : undefined;
    for (const column of this.columns) {
      if (kept) moveRows(column, kept, first);
      else moveRuns(column, gone, this.count);
    }
    for (const values of this.json.values()) moveRuns(values, gone, this.count);
    this.count -= gone.length;
    for (const values of this.json.values()) values.length = this.count;
    if (this.capacity > 4 * this.count + 1024) this.#resize(this.count);
    this.spatialHash.invalidate();
  }

  /** Keeps this table's references right when the rows at `gone` leave `other`. Call it before `other` compacts. */
  follow(other: Table, gone: Int32Array): void {
    const references = this.specs.filter(({ refersTo }) => refersTo === other.name);
    if (references.length === 0) return;
    const moved = new Int32Array(other.count);
    for (let slot = 0, passed = 0; slot < other.count; slot++) {
      const isGone = slot === gone[passed];
      moved[slot] = isGone ? NONE : slot - passed;
      if (isGone) passed++;
    }
    for (const { name } of references) {
      const column = this.column<Int32Array>(name);
      for (let slot = 0; slot < this.count; slot++) {
        if (column[slot] !== NONE) column[slot] = moved[column[slot]!] ?? NONE;
      }
    }
  }

  /** From now on, its columns come from `allocate`. */
  moveTo(allocate: Allocate): void {
    this.#allocate = allocate;
    this.#resize(this.capacity);
    this.spatialHash.invalidate();
  }

  #resize(rows: number): void {
    this.capacity = Math.ceil(rows / 32) * 32;
    const columns = this.#allocate?.(this.capacity) ?? newColumns(this.specs, this.capacity);
    if (this.count > 0) this.columns.forEach((column, n) => columns[n]!.set(column.subarray(0, this.count)));
    this.columns = columns;
    this.id = this.column('id');
    this.x = this.column('x');
    this.z = this.column('z');
  }
}

/** They share one buffer, because each buffer costs as much as filling thousands of rows. `rows` is a multiple of 8. */
function newColumns(specs: readonly ColumnSpec[], rows: number): Column[] {
  if (rows === 0) return specs.map(({ storage }) => EMPTY[storage]);
  const buffer = new ArrayBuffer(specs.reduce((sum, { storage }) => sum + rows * ARRAYS[storage].BYTES_PER_ELEMENT, 0));
  let offset = 0;
  return specs.map(({ storage }) => {
    const column = new ARRAYS[storage](buffer, offset, rows);
    offset += column.byteLength;
    return column;
  });
}

/** The slots above the first of `gone` that stay. */
function keptAfter(gone: Int32Array, count: number): Int32Array {
  const kept = new Int32Array(count - gone[0]! - gone.length);
  // First each entry counts the gaps just before it. A loop for each run would end where no processor expects it.
  for (let n = 0; n < gone.length && gone[n]! - gone[0]! - n < kept.length; n++) kept[gone[n]! - gone[0]! - n]!++;
  for (let n = 0, slot = gone[0]! - 1; n < kept.length; n++) kept[n] = slot += kept[n]! + 1;
  return kept;
}

/** The loop stands three times, because one that meets every type of column is four times slower. */
function moveRows(column: Column, slots: Int32Array, to: number): void {
  if (column instanceof Float64Array) for (let n = 0; n < slots.length; n++) column[to + n] = column[slots[n]!]!;
  else if (column instanceof Int32Array) for (let n = 0; n < slots.length; n++) column[to + n] = column[slots[n]!]!;
  else for (let n = 0; n < slots.length; n++) column[to + n] = column[slots[n]!]!;
}

function moveRuns(column: Column | unknown[], gone: Int32Array, count: number): void {
  for (let n = 0; n < gone.length; n++) {
    const from = gone[n]! + 1;
    const end = n + 1 < gone.length ? gone[n + 1]! : count;
    if (from < end) column.copyWithin(gone[n]! - n, from, end);
  }
}
