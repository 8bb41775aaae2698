// JSON is YAML too, but the engine's own parser reads it some fifty times as fast.
import { createScanner } from 'jsonc-parser';
import { MAX_DEPTH } from './limits.ts';

const STARTS_LIKE_JSON = /^\s*(?:[{[]|\/[/*])/;
/** YAML in braces starts like JSON too. In its quotes, comments and bare URLs, a slash starts nothing. */
const YAML_ONLY = /[^'#"/\s,]*?(?:'[^'\n]*'?|#.*)|(?<=[\w:])\/\//y;

/** JSON with spaces in place of its comments, so that every line and column stays. Other text is left alone. */
export function blankComments(text: string): string {
  if (!STARTS_LIKE_JSON.test(text) || !/\/[/*]/.test(text)) return text;
  const scanner = createScanner(text);
  let blanked = '';
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const token = text.slice(start, scanner.getPosition());
    YAML_ONLY.lastIndex = start;
    if (/^[^"]*['#]|^\/\//.test(token) && YAML_ONLY.test(text)) scanner.setPosition(YAML_ONLY.lastIndex);
    else if (/^\/[/*]/.test(token)) blanked += text.slice(blanked.length, start) + token.replace(/[^\n]/g, ' ');
  }
  return blanked + text.slice(blanked.length);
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
