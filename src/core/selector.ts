import { SlotList } from './slot-list.ts';

const LOW_BITS = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;

interface Scan {
  /** The column, four slots to a word. */
  readonly words: Int32Array;
  /** One list for each value asked for, so that a hook can hold several at once. */
  readonly lists: SlotList[];
}

/** Not zero if any of the word's four bytes is zero. */
function hasZeroByte(word: number): number {
  return (word - LOW_BITS) & ~word & HIGH_BITS;
}

/** Finds the slots at which a byte column has some value. It keeps no index, so it can never be out of date. */
export class Selector {
  readonly #scans = new WeakMap<Uint8Array, Scan>();

  where(column: Uint8Array, value: number, count: number): Int32Array {
    const { words, lists } = this.#scanOf(column);
    const list = (lists[value] ??= new SlotList());
    const pattern = Math.imul(value, LOW_BITS);
    const whole = count & ~7;
    let slots = list.reserve(8);
    let found = 0;
    for (let from = 0; from < whole; from += 8) {
      if (!(hasZeroByte(words[from >> 2]! ^ pattern) | hasZeroByte(words[(from >> 2) + 1]! ^ pattern))) continue;
      if (found + 16 > slots.length) slots = list.reserve(found + 16);
      // Writing every slot and keeping only the matches spares a branch that cannot be predicted.
      for (let slot = from; slot < from + 8; slot++) {
        slots[found] = slot;
        found += ((column[slot]! ^ value) - 1) >>> 31;
      }
    }
    for (let slot = whole; slot < count; slot++) {
      if (column[slot] === value) slots[found++] = slot;
    }
    return list.view(found);
  }

  #scanOf(column: Uint8Array): Scan {
    let scan = this.#scans.get(column);
    if (scan === undefined) {
      if (!(column instanceof Uint8Array)) throw new TypeError('where() takes a flag or a choice column.');
      scan = { words: new Int32Array(column.buffer, column.byteOffset, column.length >> 2), lists: [] };
      this.#scans.set(column, scan);
    }
    return scan;
  }
}
