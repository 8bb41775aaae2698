// Caches for pure functions of things that never change, such as declarations. Nothing that they hold is state.

/** Works out its result once for each object, and keeps it for as long as that lives. */
export function memoize<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key) as Value;
  };
}

/** Users choose the arguments, so only this many results are kept. */
const MAX_RECENT = 8;

/** Keeps the results for the last few lists of arguments, which are compared with `===`. */
export function memoizeRecent<Args extends readonly unknown[], Value>(
  make: (...args: Args) => Value,
): (...args: Args) => Value {
  const recent: { readonly args: Args; readonly value: Value }[] = [];
  return (...args) => {
    const place = recent.findIndex(
      (entry) => entry.args.length === args.length && entry.args.every((arg, n) => arg === args[n]),
    );
    const entry = place < 0 ? { args, value: make(...args) } : recent.splice(place, 1)[0]!;
    if (recent.unshift(entry) > MAX_RECENT) recent.pop();
    return entry.value;
  };
}
