import { HttpError } from './problems.ts';

/** The engine takes some microseconds for each key that is new to it, and nothing else runs meanwhile. */
const MAX_NEW_KEYS = 100_000;
/** No shorter text can have so many, since each takes two quotes, a colon, a value and a comma. */
const SHORTEST_WITH_TOO_MANY = 5 * MAX_NEW_KEYS;
/** The engine remembers only about so many keys of one object, and so many ways for an object to go on. */
const REMEMBERED = 1000;
/** Parsed, a value takes about this many bytes besides its text, and a list or an object twice as many. */
const BYTES_PER_VALUE = 32;

const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE, END_BRACE] = Array.from('"\\,:[{}', (mark) =>
  mark.charCodeAt(0),
);

/** The keys of an object so far, and those with which such objects have gone on. */
interface Shape {
  readonly length: number;
  next?: Map<string, Shape>;
}

/** Counts the keys that are new: those that no earlier object had after the same keys. */
class NewKeys {
  readonly #empty: Shape = { length: 0 };
  readonly #outer: Shape[] = [];
  #shape = this.#empty;
  #count = 0;

  open(): void {
    this.#outer.push(this.#shape);
    this.#shape = this.#empty;
  }

  close(): void {
    this.#shape = this.#outer.pop() ?? this.#empty;
  }

  add(key: string): void {
    const before = this.#shape;
    const known = before.next?.get(key);
    this.#shape = known ?? { length: before.length + 1 };
    if (known) return;
    if (++this.#count > MAX_NEW_KEYS) throw tooManyKeys();
    if (Math.max(before.length, before.next?.size ?? 0) < REMEMBERED) (before.next ??= new Map()).set(key, this.#shape);
  }
}

/**
 * Estimates the memory that a JSON text will take, without parsing it: the three bytes of `{},` become sixty.
 * Throws `body_too_large` if it has too many lists and objects, or too many different keys.
 */
export function parsedSizeOf(text: string, maxObjects = Infinity): number {
  const keys = text.length >= SHORTEST_WITH_TOO_MANY ? new NewKeys() : undefined;
  let values = 0;
  let objects = 0;
  for (let at = 0, start = 0, end = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (start = ++at; at < text.length && text.charCodeAt(at) !== QUOTE; at++) {
        if (text.charCodeAt(at) === BACKSLASH) at++;
      }
      end = at;
    } else if (code === COMMA) values++;
    else if (code === BRACKET || code === BRACE) {
      if (++objects > maxObjects) throw tooManyObjects(maxObjects);
      if (code === BRACE) keys?.open();
    } else if (code === END_BRACE) keys?.close();
    else if (code === COLON) {
      keys?.add(text.slice(start, end));
      start = end;
    }
  }
  return text.length + BYTES_PER_VALUE * (values + 2 * objects);
}

function tooManyObjects(limit: number): HttpError {
  const problem = `The body has more lists and objects than this server's maxBodyObjects, ${limit}.`;
  return new HttpError('body_too_large', `${problem} Send fewer, or raise that limit.`);
}

function tooManyKeys(): HttpError {
  const problem = `A body may have at most ${MAX_NEW_KEYS} different keys, and a key counts again in each kind of object.`;
  return new HttpError('body_too_large', `${problem} Use a list of small objects that have the same keys.`);
}
