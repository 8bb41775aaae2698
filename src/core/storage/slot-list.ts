const MAX_VIEWS = 2048;
const SHORT = 32;
const LONGEST_INSERTION_SORT = 48;
/** Sorting takes about as long for each slot as reading so many words of bits. */
const WORDS_FOR_A_SLOT = 32;

/** A reusable list of slots, handed out as an array of just the right length without allocating one each time. */
export class SlotList {
  slots = new Int32Array(16);
  readonly #views = new Map<number, Int32Array>();
  /** By length. Most lists are short, and an array finds one faster than a map. */
  readonly #shortViews: (Int32Array | undefined)[] = new Array<undefined>(SHORT);
  /** A bit for each slot. All are 0 between calls. */
  #bits = new Int32Array(0);

  /** Makes room for `length` slots, and keeps those written so far. */
  reserve(length: number): Int32Array {
    if (length > this.slots.length) {
      const larger = new Int32Array(length + (length >> 1));
      larger.set(this.slots);
      this.slots = larger;
      this.#views.clear();
      this.#shortViews.fill(undefined);
    }
    return this.slots;
  }

  view(length: number): Int32Array {
    if (length < SHORT) return (this.#shortViews[length] ??= this.slots.subarray(0, length));
    let view = this.#views.get(length);
    if (view === undefined) {
      if (this.#views.size === MAX_VIEWS) this.#views.clear();
      view = this.slots.subarray(0, length);
      this.#views.set(length, view);
    }
    return view;
  }

  /** The first `length` slots in rising order, each once. All are below `count`, the size of their table. */
  distinct(length: number, count = Infinity): Int32Array {
    const { slots } = this;
    if (length > LONGEST_INSERTION_SORT) {
      const words = Math.ceil(count / 32);
      if (words <= WORDS_FOR_A_SLOT * length) return this.view(this.#sortAsBits(length, words));
      this.view(length).sort();
    }
    let kept = 0;
    for (let next = 0; next < length; next++) {
      const slot = slots[next]!;
      let at = kept;
      for (; at > 0 && slots[at - 1]! > slot; at--) slots[at] = slots[at - 1]!;
      if (at > 0 && slots[at - 1] === slot) {
        for (; at < kept; at++) slots[at] = slots[at + 1]!;
      } else {
        slots[at] = slot;
        kept++;
      }
    }
    return this.view(kept);
  }

  #sortAsBits(length: number, words: number): number {
    if (this.#bits.length < words) this.#bits = new Int32Array(2 * words);
    const { slots } = this;
    const bits = this.#bits;
    for (let n = 0; n < length; n++) bits[slots[n]! >> 5]! |= 1 << (slots[n]! & 31);
    let kept = 0;
    for (let word = 0; word < words; word++) {
      for (let rest = bits[word]!; rest !== 0; rest &= rest - 1)
        slots[kept++] = 32 * word + 31 - Math.clz32(rest & -rest);
      bits[word] = 0;
    }
    return kept;
  }
}
