const MOST_VIEWS = 2048;

/** A reusable list of slots, handed out as an array of just the right length without allocating one each time. */
export class SlotList {
  slots = new Int32Array(16);
  readonly #views = new Map<number, Int32Array>();

  /** Makes room for `length` slots, and keeps those written so far. */
  reserve(length: number): Int32Array {
    if (length > this.slots.length) {
      const larger = new Int32Array(length + (length >> 1));
      larger.set(this.slots);
      this.slots = larger;
      this.#views.clear();
    }
    return this.slots;
  }

  view(length: number): Int32Array {
    let view = this.#views.get(length);
    if (view === undefined) {
      if (this.#views.size === MOST_VIEWS) this.#views.clear();
      view = this.slots.subarray(0, length);
      this.#views.set(length, view);
    }
    return view;
  }

  /** The first `length` slots in rising order. */
  sorted(length: number): Int32Array {
    if (length > 48) return this.view(length).sort();
    const { slots } = this;
    for (let next = 1; next < length; next++) {
      const slot = slots[next]!;
      let at = next;
      for (; at > 0 && slots[at - 1]! > slot; at--) slots[at] = slots[at - 1]!;
      slots[at] = slot;
    }
    return this.view(length);
  }
}
