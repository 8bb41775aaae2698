import type { AnyEvent } from '../../core/runtime/event-outbox.ts';
import type { EventPage, ServedEvent } from '../contract.ts';

/** A world's newest events, numbered by a `seq` that rises over all of its epochs. */
export class EventBuffer {
  #seq = 0;
  readonly #capacity: number;
  /** Without gaps up to `seq`. It grows to a quarter over the limit between trims, which keeps adding cheap. */
  #kept: ServedEvent[] = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** That of the newest event. */
  get seq(): number {
    return this.#seq;
  }

  /** The `seq` before that of the oldest event that is kept. */
  get start(): number {
    return this.#seq - Math.min(this.#kept.length, this.#capacity);
  }

  /** Takes over events that follow `missed` lost ones. */
  add({ events, missed }: { events: AnyEvent[]; missed: number }): void {
    if (missed > 0) this.clear();
    this.#seq += missed;
    for (const event of events) {
      event.seq = ++this.#seq;
      this.#kept.push(event as ServedEvent);
    }
    if (this.#kept.length > 1.25 * this.#capacity) this.#kept = this.#kept.slice(-this.#capacity);
  }

  /** Starts empty, and never gives a number up to `seq` again. */
  skipTo(seq: number): void {
    this.clear();
    this.#seq = Math.max(this.#seq, seq);
  }

  clear(): void {
    this.#kept = [];
  }

  read(after: number, types?: readonly string[], limit = Infinity): EventPage {
    const kept = this.#kept;
    const missed = Math.max(0, this.start - after);
    const events: ServedEvent[] = [];
    let seq = Math.min(after + missed, this.#seq);
    for (; seq < this.#seq && events.length < limit; seq++) {
      const event = kept[kept.length - (this.#seq - seq)]!;
      if (!types || types.includes(event.type)) events.push(event);
    }
    return { events, missed, seq };
  }
}
