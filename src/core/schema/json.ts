// Helpers for plain JSON values.
export type Json = Record<string, unknown>;

export type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>> | undefined,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, change(value, key)]));
}

/** `changes` laid over `base`: objects merge key by key, and anything else replaces. Neither is changed. */
export function merge<T>(base: T, changes: unknown): T {
  if (!isObject(base) || !isObject(changes)) return (changes === undefined ? base : changes) as T;
  return { ...base, ...mapValues(changes, (value, key) => merge(own(base, key), value)) };
}

/** What a value is after it has been saved and loaded. */
export function copyOf<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

/** The value under a key of the record itself, never one that it inherits, such as `constructor`. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Freezes a value and all that it holds. */
export function deepFreeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) for (let n = 0; n < value.length; n++) deepFreeze(value[n]);
  else for (const key in value) if (typeof value[key] === 'object') deepFreeze(value[key]);
  return Object.freeze(value);
}
