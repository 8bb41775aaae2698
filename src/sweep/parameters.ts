// The values of a parameter, from the way that they are written.
import { messageOf } from '../core/errors.ts';
import { isObject, type Json } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { readDocument, TextError } from '../text/document.ts';
import { LIMITS, sweepError, type Parameter } from './spec.ts';

const DECIMAL = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)`;
const NUMBER = new RegExp(`^${DECIMAL}(?:e[-+]?\\d+)?$`, 'i');
const RANGE = new RegExp(`^(${DECIMAL})\\s*\\.\\.\\s*(${DECIMAL})(?:\\s*:\\s*(${DECIMAL}))?$`);
const OTHER_RANGE = /^-?\d[\d.]*\s*(?:[-:]|\.\.)[\d\s.:-]*$/;

/** The number that a text spells in plain decimals, if it does. */
export function numberIn(text: string): number | undefined {
  return NUMBER.test(text) ? Number(text) + 0 : undefined;
}

/** A value as it stands in a cell, a table or a message. */
export function labelOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Counts in units of the last decimal place, so that 0.1..0.3:0.1 ends at exactly 0.3. */
function rangeOf(from: string, to: string, step = '1'): number[] {
  const places = Math.max(...[from, to, step].map((text) => text.split('.')[1]?.length ?? 0));
  const [first, last, stride] = [from, to, step].map((text) => Number(`${text}e${places}`)) as [number, number, number];
  if (first > last || stride <= 0) throw new Error('A range goes up from its first value, in steps above 0.');
  const length = Math.floor((last - first) / stride) + 1;
  if (![first, last, stride].every(Number.isSafeInteger)) throw new Error('A range may have at most 15 digits.');
  if (length > LIMITS.combinations) throw new Error(`A range may have at most ${LIMITS.combinations} values.`);
  return Array.from({ length }, (_, n) => Number(`${first + n * stride}e-${places}`));
}

function expand(item: unknown): unknown[] {
  if (typeof item !== 'string') return [item];
  const [, from, to, step] = RANGE.exec(item) ?? [];
  if (from !== undefined) return rangeOf(from, to!, step);
  if (OTHER_RANGE.test(item)) throw new Error(`${quote(item)} is no number. Write a range as 10..90:20.`);
  return [item];
}

function scalarOf(text: string): unknown {
  if (text === '') throw new Error('A value is missing. Write values as 10,50,90.');
  if (/^[-+]?0\d/.test(text) || /\d[\s;]+\d/.test(text)) {
    throw new Error(`${quote(text)} is unclear. Commas stand between values, and decimals have a point.`);
  }
  return numberIn(text) ?? (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text);
}

function itemsOf(text: string): unknown[] {
  if (/^\s*[[{]/.test(text)) return readDocument(`[${text}]`).value as unknown[];
  return text.split(',').map((item) => scalarOf(item.trim()));
}

function parameterOf(name: string, read: () => unknown[]): Parameter {
  try {
    const values = read().flatMap(expand);
    if (values.length === 0) throw new Error('Give at least one value.');
    const seen = new Set<string>();
    const twin = values.map(labelOf).find((label) => seen.size === seen.add(label).size);
    if (twin !== undefined) throw new Error(`The value ${twin} is given twice. (Decimals have a point, not a comma.)`);
    return { name, values };
  } catch (error) {
    throw sweepError(['vary', name], `${name}: ${error instanceof TextError ? error.problem : messageOf(error)}`);
  }
}

/** Reads `name=10,50,90`, `name=10..90:20` or `name=[a, b],[c]`. */
export function parameterInFlag(text: string): Parameter {
  const [, name, values] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw sweepError(['vary'], `${quote(text)} has no values. Write it as name=value.`);
  return parameterOf(name.trim(), () => itemsOf(values!));
}

/** Reads a sweep file's `vary`, whose names may be dotted or nested. Each has a list, a range or one value. */
export function parametersInFile(vary: Json, prefix = ''): Parameter[] {
  return Object.entries(vary).flatMap(([key, value]) => {
    if (isObject(value)) return parametersInFile(value, `${prefix}${key}.`);
    return parameterOf(prefix + key, () => {
      if (Array.isArray(value)) return value as unknown[];
      if (typeof value !== 'string' || !value.includes(',')) return [value];
      throw new Error(`${quote(value)} could be one value or several. Write a list as [1, 5], and a decimal as 1.5.`);
    });
  });
}
