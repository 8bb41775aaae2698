import type { Json } from '../schema/json.ts';

/** An event as it is seen from outside. */
export type AnyEvent = { readonly type: string; readonly tick: number } & Json;

export type Listener = (event: AnyEvent) => void;

/** How many events a step returns. */
const MAX_KEPT = 10_000;

/** The events that the outside has yet to hear of. Listeners get each one; a step returns the newest. */
export class EventOutbox {
  #kept: AnyEvent[] = [];
  #missed = 0;
  #subscriptions: readonly { readonly type: string; readonly listener: Listener }[] = [];
  readonly #pending: AnyEvent[] = [];
  #isFlushing = false;

  add(event: AnyEvent): void {
    if (this.#kept.push(event) === 2 * MAX_KEPT) this.#trim();
    if (this.#subscriptions.length > 0) this.#pending.push(event);
  }

  on(type: string, listener: Listener): () => void {
    const subscription = { type, listener };
    this.#subscriptions = [...this.#subscriptions, subscription];
    return () => {
      this.#subscriptions = this.#subscriptions.filter((other) => other !== subscription);
    };
  }

  /** Calls the listeners. They may send commands, whose events then wait their turn. If one throws, so does this, last. */
  flush(): void {
    if (this.#isFlushing || this.#pending.length === 0) return;
    const errors: unknown[] = [];
    this.#isFlushing = true;
    for (const event of this.#pending) {
      for (const { type, listener } of this.#subscriptions) {
        try {
          if (type === event.type || type === '*') listener(event);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    this.#pending.length = 0;
    this.#isFlushing = false;
    if (errors.length > 0) throw errors[0];
  }

  /** The newest events since the last call, and how many older ones were dropped. */
  take(): { events: AnyEvent[]; missed: number } {
    this.#trim();
    const taken = { events: this.#kept, missed: this.#missed };
    this.#kept = [];
    this.#missed = 0;
    return taken;
  }

  #trim(): void {
    const surplus = this.#kept.length - MAX_KEPT;
    if (surplus <= 0) return;
    this.#kept.splice(0, surplus);
    this.#missed += surplus;
  }
}
