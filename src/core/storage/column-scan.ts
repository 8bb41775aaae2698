import type { KernelRunner } from '../kernel/kernel-runner.ts';
import kernel from '../kernel/where.generated.ts';
import { SlotList } from './slot-list.ts';

/** Slots are tested in blocks, one for each bit of a mask. */
const BLOCK = 32;
/** Up to this many rows, a plain loop costs less than getting ready for blocks. A new list has room for them. */
const FEW_ROWS = 16;

const NO_SLOTS = new Int32Array(0);

interface Scan {
  /** Only for a column with more than a few rows. */
  bytes: DataView | undefined;
  /** One list for each value asked for, so that a hook can hold several at once. */
  readonly lists: SlotList[];
}

const isByte = (value: number): boolean => (value & 0xff) === value;

/** The top bit of each byte that is zero. */
const zeroBytes = (word: number): number => ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word | 0x7f7f7f7f);

/** A bit for each of the eight bytes of two words, set if it equals the pattern's. The product lines the bits up. */
const matches = (low: number, high: number, pattern: number): number =>
  Math.imul((zeroBytes(low ^ pattern) >>> 4) | zeroBytes(high ^ pattern), 0x00204081) >>> 24;

/** Finds the slots at which a byte column has some value. It keeps no index, so it can never be out of date. */
export class ColumnScan {
  readonly #scans = new WeakMap<Uint8Array, Scan>();

  where(column: Uint8Array, value: number, count: number, kernels?: KernelRunner): Int32Array {
    if (!(column instanceof Uint8Array)) throw new TypeError('where() takes a flag or a choice column.');
    if (count <= FEW_ROWS && isByte(value)) return this.#amongFew(column, value, count);
    return this.#inBlocks(column, value, count, kernels);
  }

  #amongFew(column: Uint8Array, value: number, count: number): Int32Array {
    let list: SlotList | undefined;
    let found = 0;
    for (let slot = 0; slot < count; slot++) {
      if (column[slot] !== value) continue;
      list ??= this.#scanOf(column).lists[value] ??= new SlotList();
      list.slots[found++] = slot;
    }
    return list ? list.view(found) : NO_SLOTS;
  }

  #inBlocks(column: Uint8Array, value: number, count: number, kernels: KernelRunner | undefined): Int32Array {
    const scan = this.#scanOf(column);
    const list = (scan.lists[value] ??= new SlotList());
    const suits = kernels?.isActive && isByte(value) && count <= column.length;
    const listed = suits && kernels.run(kernel, [{ column, value, count }], list);
    if (listed) return listed;
    const bytes = (scan.bytes ??= new DataView(column.buffer, column.byteOffset, column.length));
    const pattern = Math.imul(value, 0x01010101);
    // The last block may reach past `count`, if the column does.
    const whole = Math.min(count + BLOCK - 1, column.length) & -BLOCK;
    let slots = list.reserve(BLOCK);
    let found = 0;
    for (let from = 0; from < whole; from += BLOCK) {
      const a = bytes.getInt32(from, true);
      const b = bytes.getInt32(from + 4, true);
      const c = bytes.getInt32(from + 8, true);
      const d = bytes.getInt32(from + 12, true);
      const e = bytes.getInt32(from + 16, true);
      const f = bytes.getInt32(from + 20, true);
      const g = bytes.getInt32(from + 24, true);
      const h = bytes.getInt32(from + 28, true);
      // Most flags and choices are 0 for most creatures.
      if (value !== 0 && (a | b | c | d | e | f | g | h) === 0) continue;
      let mask =
        matches(a, b, pattern) |
        (matches(c, d, pattern) << 8) |
        (matches(e, f, pattern) << 16) |
        (matches(g, h, pattern) << 24);
      if (count - from < BLOCK) mask &= ~(-1 << (count - from));
      if (found + 2 * BLOCK > slots.length) slots = list.reserve(found + 2 * BLOCK);
      for (; mask !== 0; mask &= mask - 1) slots[found++] = from + 31 - Math.clz32(mask & ~(mask - 1));
    }
    for (let slot = whole; slot < count; slot++) {
      if (column[slot] === value) slots[found++] = slot;
    }
    return list.view(found);
  }

  #scanOf(column: Uint8Array): Scan {
    let scan = this.#scans.get(column);
    if (scan === undefined) this.#scans.set(column, (scan = { bytes: undefined, lists: [] }));
    return scan;
  }
}
