const MAX_VIEWS = 2048;
const SHORT = 32;
const LONGEST_INSERTION_SORT = 48;

/** A reusable list of slots, handed out as an array of just the right length without allocating one each time. */
export class SlotList {
  slots = new Int32Array(16);
  readonly #views = new Map<number, Int32Array>();
  /** By length. Most lists are short, and an array finds one faster than a map. */
  readonly #shortViews: (Int32Array | undefined)[] = new Array<undefined>(SHORT);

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

  /** The first `length` slots in rising order, each once. */
  distinct(length: number): Int32Array {
    const { slots } = this;
    if (length > LONGEST_INSERTION_SORT) this.view(length).sort();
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
}
