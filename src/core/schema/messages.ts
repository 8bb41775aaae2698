// The wording of errors about input: what was found, what was expected, and what was probably meant.
import type { JsonSchema } from './builders.ts';

const LONGEST_QUOTE = 60;
const MAX_LISTED = 24;

/** A value as it appears in a message: short, and on one line. */
export function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  return typeof value === 'number' || typeof value === 'boolean' || value === null ? String(value) : typeof value;
}

/** How many insertions, deletions, replacements and swaps of neighbours turn one word into the other. */
function editDistance(from: string, to: string): number {
  let earlier: number[] = [];
  let row = Array.from({ length: to.length + 1 }, (_, n) => n);
  for (let a = 0; a < from.length; a++) {
    const next = [a + 1];
    for (let b = 0; b < to.length; b++) {
      const swapped = a > 0 && b > 0 && from[a] === to[b - 1] && from[a - 1] === to[b] ? earlier[b - 1]! + 1 : Infinity;
      next.push(Math.min(next[b]! + 1, row[b + 1]! + 1, row[b]! + (from[a] === to[b] ? 0 : 1), swapped));
    }
    [earlier, row] = [row, next];
  }
  return row[to.length]!;
}

/** The fix for a wrong name: the name that was probably meant, or else the names to choose from. */
export function suggest(wrong: string, known: Iterable<string>): string {
  const names = [...known];
  if (names.length === 0) return 'There are none to choose from.';
  const typed = wrong.slice(0, LONGEST_QUOTE).toLowerCase();
  const distances = names.map((name) => editDistance(typed, name.toLowerCase()));
  const least = distances.reduce((a, b) => Math.min(a, b));
  const isClose = least <= Math.max(2, typed.length / 3) && least < typed.length;
  if (isClose) return `Did you mean "${names[distances.indexOf(least)]}"?`;
  return `Use one of: ${names.slice(0, MAX_LISTED).join(', ')}${names.length > MAX_LISTED ? ', …' : '.'}`;
}

/** A message that ends in a suggestion, without some of the names that it lists. */
export function withoutChoices(message: string, names: readonly string[]): string {
  return message.replace(/(?<=Use one of: ).*?(?=(, …|\.)$)/, (list) =>
    list
      .split(', ')
      .filter((name) => !names.includes(name))
      .join(', '),
  );
}

/** "Unknown species "voltic". Did you mean "voltik"?" */
export function unknownName(what: string, wrong: string, known: Iterable<string>): string {
  return `Unknown ${what} ${quote(wrong)}. ${suggest(wrong, known)}`;
}

function range({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonSchema): string {
  if (minimum !== undefined && maximum !== undefined) return ` from ${minimum} to ${maximum}`;
  const bounds = [
    minimum !== undefined && `of at least ${minimum}`,
    exclusiveMinimum !== undefined && `above ${exclusiveMinimum}`,
    maximum !== undefined && `up to ${maximum}`,
    exclusiveMaximum !== undefined && `below ${exclusiveMaximum}`,
  ].filter(Boolean);
  return bounds.length === 0 ? '' : ` ${bounds.join(' and ')}`;
}

function length({ minItems = 0, maxItems }: JsonSchema): string {
  if (minItems === maxItems) return ` of ${minItems} items`;
  if (maxItems === undefined) return minItems > 0 ? ` of at least ${minItems}` : '';
  return minItems > 0 ? ` of ${minItems} to ${maxItems} items` : ` of at most ${maxItems} items`;
}

/** What a schema asks for, in words that follow "Expected". */
export function expectation(schema: JsonSchema): string {
  if (schema['x-expected'] !== undefined) return schema['x-expected'];
  if (schema.const !== undefined) return quote(schema.const);
  if (schema.enum) return `one of ${schema.enum.join(', ')}`;
  if (schema.anyOf) return schema.anyOf.map(expectation).join(' or ');
  if (Array.isArray(schema.type))
    return schema.type.map((type: string) => expectation({ ...schema, type })).join(' or ');
  if (schema['x-creature']) return 'the id of a creature';
  switch (schema.type) {
    case 'number':
      return `a number${range(schema)}`;
    case 'integer':
      return `a whole number${range(schema)}`;
    case 'array':
      return `a list${length(schema)}`;
    case 'boolean':
      return 'true or false';
    case 'string':
      return 'text';
    case 'object':
      return 'an object';
    case 'null':
      return 'null';
    default:
      return 'a JSON value';
  }
}

function hint(schema: JsonSchema, value: unknown): string {
  if (typeof value !== 'string' || (schema.type !== 'number' && schema.type !== 'integer')) return '';
  if (/^-?\d[\d.]*,[\d,.]+$/.test(value)) return ' Write numbers without a comma, and decimals with a point.';
  return /^-?\d+(\.\d+)?$/.test(value) ? ' Write it without quotes.' : '';
}

/** Says why a value does not fit a schema, and what would. */
export function mismatch(schema: JsonSchema, value: unknown): string {
  if (schema.enum && typeof value === 'string') {
    return `${quote(value)} is not known here. ${suggest(value, schema.enum.map(String))}`;
  }
  const got = Array.isArray(value) ? `a list of ${value.length}` : quote(value);
  return `Expected ${expectation(schema)}, got ${got}.${hint(schema, value)}`;
}
