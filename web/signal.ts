/** A value that tells its listeners whenever it is set. */
export class Signal<Value> {
  #value: Value;
  readonly #listeners: ((value: Value) => void)[] = [];

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    for (const listener of this.#listeners) listener(value);
  }

  listen(listener: (value: Value) => void): void {
    this.#listeners.push(listener);
  }
}

/** Runs `show` now, and again whenever one of the signals is set. */
export function follow(signals: readonly { listen(listener: () => void): void }[], show: () => void): void {
  for (const signal of signals) signal.listen(show);
  show();
}
