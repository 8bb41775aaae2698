// JSON is YAML too, but the engine's own parser reads it some fifty times as fast.
import { MAX_DEPTH } from './limits.ts';

const STARTS_LIKE_JSON = /^\s*(?:[{[]|\/[/*])/;
/** Strings and YAML comments are matched too, so that a slash in one starts nothing. Every branch always ends. */
const STRING_OR_COMMENT = /"[^"\\\n]*(?:\\.?[^"\\\n]*)*"?|'[^'\n]*'?|#.*|(?<![\w:])\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** JSON with spaces in place of its comments, so that every line and column stays. Other text is left alone. */
export function blankComments(text: string): string {
  if (!STARTS_LIKE_JSON.test(text) || !/\/[/*]/.test(text)) return text;
  return text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('/') ? found.replace(/[^\n]/g, ' ') : found));
}

/** How many keys a JSON text writes, or undefined if it is nested too deep. */
function keysWritten(text: string): number | undefined {
  let keys = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') for (at++; at < text.length && text[at] !== '"'; at++) at += Number(text[at] === '\\');
    else if (character === ':') keys++;
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && ++depth > MAX_DEPTH) return undefined;
  }
  return keys;
}

function keysKept(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return items.reduce<number>((sum, item) => sum + keysKept(item), items === value ? 0 : items.length);
}

/** The value of flawless JSON. For anything else undefined: the YAML reader can take it, or say what is wrong. */
export function readStrictJson(text: string): unknown {
  const keys = STARTS_LIKE_JSON.test(text) && !text.includes('\uFFFD') ? keysWritten(text) : undefined;
  if (keys === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return keysKept(value) === keys ? value : undefined;
  } catch {
    return undefined;
  }
}
