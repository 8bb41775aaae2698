import { HttpError } from './problems.ts';

/** The engine takes some microseconds for each key that it has not seen, and nothing else runs meanwhile. */
const MAX_DISTINCT_KEYS = 100_000;
/** No shorter text can have so many, since each takes two quotes, a colon, a value and a comma. */
const SHORTEST_WITH_TOO_MANY = 5 * MAX_DISTINCT_KEYS;
/** Parsed, a value takes about this many bytes besides its text, and a list or an object twice as many. */
const BYTES_PER_VALUE = 32;

const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE] = Array.from('"\\,:[{', (mark) => mark.charCodeAt(0));

/**
 * Estimates the memory that a JSON text will take, without parsing it: the three bytes of `{},` become sixty.
 * Throws `body_too_large` if it has too many lists and objects, or too many different keys.
 */
export function parsedSizeOf(text: string, maxObjects: number): number {
  const keys = text.length >= SHORTEST_WITH_TOO_MANY ? new Set<string>() : undefined;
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
    } else if (code === COLON && keys) {
      if (keys.add(text.slice(start, end)).size > MAX_DISTINCT_KEYS) throw tooManyKeys();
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
  return new HttpError('body_too_large', `A body may have at most ${MAX_DISTINCT_KEYS} different keys. Use a list.`);
}
