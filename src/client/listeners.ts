import { ClientError } from './errors.ts';
import type { StreamSignals } from './stream-types.ts';

type Signal = keyof StreamSignals;

/** The listeners of a stream. One that throws keeps nothing from the others, or from the socket. */
export class Listeners {
  readonly #entries = new Set<{ readonly signal: Signal; readonly listener: (value: never) => void }>();

  /** Returns the function that removes it. */
  add(signal: Signal, listener: (value: never) => void): () => void {
    const entry = { signal, listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  emit<Name extends Signal>(signal: Name, value: StreamSignals[Name]): void {
    for (const entry of [...this.#entries]) {
      try {
        if (entry.signal === signal) entry.listener(value as never);
      } catch (cause) {
        this.#report(signal, cause);
      }
    }
  }

  #report(signal: Signal, cause: unknown): void {
    if (signal !== 'error' && [...this.#entries].some((entry) => entry.signal === 'error')) {
      const message = `A listener for ${signal} threw: ${cause instanceof Error ? cause.message : String(cause)}`;
      return this.emit('error', new ClientError('listener_failed', message, undefined, { cause }));
    }
    // Uncaught, but not inside the socket's own handler, which would then read no more.
    queueMicrotask(() => {
      throw cause;
    });
  }
}
