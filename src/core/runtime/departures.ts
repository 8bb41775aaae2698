import type { Table } from '../storage/table.ts';

/** When fewer than one in so many leave, sorting them is quicker than a look at every mark. */
const FEW_LEAVE = 32;

/** The creatures that go at the end of this tick or command, in the order in which they were removed. */
export class Departures {
  readonly slots: number[] = [];
  readonly reasons: (string | undefined)[] = [];
  readonly #creatures: Table;
  #marks = new Uint8Array(0);

  constructor(creatures: Table) {
    this.#creatures = creatures;
  }

  has(slot: number): boolean {
    return this.slots.length > 0 && this.#marks[slot] === 1;
  }

  add(slot: number, reason: string | undefined): void {
    // The table does not grow while anyone is leaving, so no mark is lost here.
    if (this.#marks.length < this.#creatures.count) this.#marks = new Uint8Array(this.#creatures.capacity);
    this.#marks[slot] = 1;
    this.slots.push(slot);
    this.reasons.push(reason);
  }

  /** Empties the list, and returns its slots in rising order. */
  take(): Int32Array {
    const { count } = this.#creatures;
    const marks = this.#marks;
    const gone = new Int32Array(this.slots);
    if (count > FEW_LEAVE * gone.length) gone.sort();
    else for (let slot = 0, found = 0; found < gone.length; found += marks[slot++]!) gone[found] = slot;
    for (let n = 0; n < gone.length; n++) marks[gone[n]!] = 0;
    this.slots.length = this.reasons.length = 0;
    return gone;
  }
}
