import type { StreamEvent } from 'wildtick/client';

/** Often enough to seem live, and seldom enough to read. */
const REFRESH_MS = 300;

/** A list that takes new rows at its top, but holds still while the pointer or the focus is on it. */
export class EventList {
  readonly #node: HTMLElement;
  readonly #size: number;
  #waiting: { event: StreamEvent; rowOf: (event: StreamEvent) => HTMLElement }[] = [];
  /** Not `:hover`, which on a touch screen sticks to whatever was last tapped. */
  #isPointedAt = false;

  /** `prepare` has its turn before the rows of some events are built. It must not reject. */
  constructor(node: HTMLElement, size: number, prepare: (events: readonly StreamEvent[]) => Promise<void>) {
    this.#node = node;
    this.#size = size;
    node.onpointerenter = node.onpointerleave = ({ type }) => (this.#isPointedAt = type === 'pointerenter');
    const refresh = async (): Promise<void> => {
      const events = this.#waiting.map(({ event }) => event);
      await prepare(events);
      if (!this.#isPointedAt && !node.contains(document.activeElement)) this.#show(new Set(events));
      setTimeout(() => void refresh(), REFRESH_MS);
    };
    void refresh();
  }

  add(events: readonly StreamEvent[], rowOf: (event: StreamEvent) => HTMLElement): void {
    const rows = events.slice(-this.#size).map((event) => ({ event, rowOf }));
    if (rows.length > 0) this.#waiting = [...this.#waiting, ...rows].slice(-this.#size);
  }

  /** Drops what happened from a tick on, and by default all. */
  clear(from = 0): void {
    this.#waiting = this.#waiting.filter(({ event }) => event.tick < from);
    for (const row of [...this.#node.children] as HTMLElement[]) if (Number(row.dataset.tick) >= from) row.remove();
  }

  #show(prepared: ReadonlySet<StreamEvent>): void {
    // In a flood, all that was prepared has been pushed out since. The newest are then shown as they are.
    const count = this.#waiting.findLastIndex(({ event }) => prepared.has(event)) + 1 || (prepared.size && this.#size);
    for (const { event, rowOf } of this.#waiting.splice(0, count)) {
      const row = rowOf(event);
      row.dataset.tick = String(event.tick);
      this.#node.prepend(row);
    }
    while (this.#node.children.length > this.#size) this.#node.lastChild!.remove();
  }
}
