import type { AnyEvent } from '../../core/runtime/event-outbox.ts';
import type { EventPage, ServedEvent } from '../contract.ts';

/** A world's newest events, numbered by a `seq` that rises over all of its epochs. */
export class EventBuffer {
  /** That of the newest event. */
  seq = 0;
  readonly #most: number;
  /** Without gaps up to `seq`. It grows to a quarter over the limit between trims, which keeps adding cheap. */
  #kept: ServedEvent[] = [];

  constructor(most: number) {
    this.#most = most;
  }

  /** The `seq` before that of the oldest event that is kept. */
  get start(): number {
    return this.seq - Math.min(this.#kept.length, this.#most);
  }

  /** Takes over events that follow `missed` lost ones. */
  add({ events, missed }: { events: AnyEvent[]; missed: number }): void {
    if (missed > 0) this.clear();
    this.seq += missed;
    for (const event of events) {
      event.seq = ++this.seq;
      this.#kept.push(event as ServedEvent);
    }
    if (this.#kept.length > 1.25 * this.#most) this.#kept = this.#kept.slice(-this.#most);
  }

  clear(): void {
    this.#kept = [];
  }

  read(after: number, types?: readonly string[], limit = Infinity): EventPage {
    const kept = this.#kept;
    const missed = Math.max(0, this.start - after);
    const events: ServedEvent[] = [];
    let seq = Math.min(after + missed, this.seq);
    for (; seq < this.seq && events.length < limit; seq++) {
      const event = kept[kept.length - (this.seq - seq)]!;
      if (!types || types.includes(event.type)) events.push(event);
    }
    return { events, missed, seq };
  }
}
