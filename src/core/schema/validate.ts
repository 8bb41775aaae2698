import type { TSchema } from 'typebox';
import type { Validator as Compiled } from 'typebox/compile';
import { errorAt, WildtickError, type ErrorCode, type Path } from '../errors.ts';
import type { JsonSchema } from './builders.ts';
import { isObject, type Json } from './json.ts';
import { expectation, mismatch, quote, unknownName } from './messages.ts';
import { isPlain } from './plain-schema.ts';
import { Compile } from './typebox.ts';

export interface ValidatorOptions {
  /** The code of the errors thrown. */
  readonly code: ErrorCode;
  /** Takes keys and names in any letter case, and returns them as the schema spells them. */
  readonly anyCase?: boolean;
  /** Drops what does not fit instead of throwing: for input that was written for other plugins. */
  readonly prune?: boolean;
  /** For changes that will be merged: outside lists, any key may be missing and no default is filled. */
  readonly partial?: boolean;
  /** For stored input, which release 0.1.0 accepted without a look at some combinations of keywords. */
  readonly isLegacy?: boolean;
}

/** Returns a checked copy of a value in normal form: defaults filled, keys in order, −0 as 0. Never coerces. */
export type Validator<T> = (value: unknown, at?: Path) => T;

type PathStack = (string | number)[];
type Check = (value: unknown, path: PathStack) => unknown;

export function validator<T = Json>(schema: TSchema, options: ValidatorOptions): Validator<T> {
  const check = checkOf(schema, options);
  return (value, at = []) => check(value, at.slice()) as T;
}

/** A test of whether a value fits a schema. */
export function fitting(schema: JsonSchema): (value: unknown) => boolean {
  const check = checkOf(schema, { code: 'invalid_argument' });
  return (value) => attempt(check, value, []) !== undefined;
}

/** The values of an object under the given keys alone. Says which key was meant if there is another. */
export function knownEntries(value: Json, keys: readonly string[], options: ValidatorOptions, at: Path): Json {
  const entries: Json = {};
  for (const written of Object.keys(value)) {
    if (value[written] === undefined) continue;
    const key = spelling(written, keys, options);
    if (key !== undefined && !Object.hasOwn(entries, key)) entries[key] = value[written];
    else if (!options.prune) {
      const problem = key === undefined ? unknownName('key', written, keys) : `"${key}" is given twice. Keep one.`;
      throw errorAt(options.code, [...at, written.slice(0, 100)], problem);
    }
  }
  return entries;
}

/** Lower case can compose where upper case could not, so it comes first. */
export function foldCase(name: string): string {
  return name.toLowerCase().normalize();
}

function spelling<T>(written: unknown, known: readonly T[], { anyCase }: ValidatorOptions): T | undefined {
  const exact = known.indexOf(written as T);
  if (exact >= 0 || !anyCase || typeof written !== 'string') return known[exact];
  const folded = foldCase(written);
  return known.find((name) => typeof name === 'string' && name.toLowerCase() === folded);
}

function isOfType({ type }: JsonSchema, value: unknown): boolean {
  if (Array.isArray(type)) return type.some((one: string) => isOfType({ type: one }, value));
  if (type === 'object') return isObject(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'null') return value === null;
  return type === undefined || typeof value === (type === 'integer' ? 'number' : type);
}

function checkOf(schema: JsonSchema, options: ValidatorOptions): Check {
  if (schema['x-unchecked']) return (value) => value;
  const check = shapeCheck(schema, options);
  if (isPlain(schema, options.isLegacy || (options.partial && schema.required !== undefined))) return check;
  let compiled: Compiled | undefined;
  return (value, path) => {
    const result = check(value, path);
    compiled ??= Compile(schema as TSchema);
    if (compiled.Check(result)) return result;
    const reason = `${quote(value)} ${compiled.Errors(result)[0]?.message ?? 'does not fit'}.`;
    throw errorAt(options.code, path, schema['x-expected'] === undefined ? reason : mismatch(schema, value));
  };
}

function shapeCheck(schema: JsonSchema, options: ValidatorOptions): Check {
  const reject: Check = (value, path) => {
    throw errorAt(options.code, path, mismatch(schema, value));
  };
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  if (choices?.every((choice) => typeof choice !== 'object')) {
    return (value, path) => spelling(value, choices, options) ?? reject(value, path);
  }
  if (Array.isArray(schema.type))
    return unionCheck(
      schema.type.map((type: string) => ({ ...schema, type })),
      options,
      reject,
    );
  if (schema.anyOf?.every(tagOf)) return taggedCheck(schema.anyOf, options);
  if (schema.anyOf) return unionCheck(schema.anyOf, options, reject);
  if (schema.type === 'number' || schema.type === 'integer') return numberCheck(schema, reject);
  if (schema.type === 'array' && !Array.isArray(schema.items)) return listCheck(schema, options, reject);
  if (schema.type === 'object')
    return schema.properties ? objectCheck(schema, options, reject) : mapCheck(schema, options, reject);
  return (value, path) => {
    if (!isOfType(schema, value)) return reject(value, path);
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    try {
      return JSON.parse(JSON.stringify(value)) as unknown;
    } catch {
      return reject(value, path);
    }
  };
}

function numberCheck(schema: JsonSchema, reject: Check): Check {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const isWhole = schema.type === 'integer';
  return (value, path) => {
    if (typeof value !== 'number' || (isWhole && !Number.isInteger(value))) return reject(value, path);
    const fits = value >= minimum && value <= maximum && value > exclusiveMinimum && value < exclusiveMaximum;
    return fits ? value + 0 : reject(value, path);
  };
}

function tagOf(branch: JsonSchema): unknown {
  return branch.properties?.type?.const;
}

/** Objects that are told apart by their `type`, which is looked at first so that the message is about one branch. */
function taggedCheck(branches: readonly JsonSchema[], options: ValidatorOptions): Check {
  const tags = branches.map(tagOf);
  const tagSchema = {
    type: 'object',
    properties: { type: { enum: tags } },
    required: ['type'],
    additionalProperties: true,
  };
  const checkTag = checkOf(tagSchema, { ...options, prune: false, partial: false });
  const checks: Check[] = [];
  return (value, path) => {
    let place = isObject(value) ? tags.indexOf(value.type) : -1;
    if (place < 0) place = tags.indexOf((checkTag(value, path) as Json).type);
    return (checks[place] ??= checkOf(branches[place]!, options))(value, path);
  };
}

function unionCheck(branches: readonly JsonSchema[], options: ValidatorOptions, reject: Check): Check {
  const checks = branches.map((branch) => ({ branch, check: checkOf(branch, { ...options, prune: false }) }));
  return (value, path) => {
    const candidates = checks.filter(({ branch }) => isOfType(branch, value));
    if (candidates.length === 1) return candidates[0]!.check(value, path);
    for (const { check } of candidates) {
      const result = attempt(check, value, path);
      if (result !== undefined) return result;
    }
    return reject(value, path);
  };
}

/** The checked value, or undefined if it does not fit. */
function attempt(check: Check, value: unknown, path: PathStack): unknown {
  try {
    return check(value, [...path]);
  } catch (error) {
    if (error instanceof WildtickError) return undefined;
    throw error;
  }
}

function descend(
  check: Check,
  value: unknown,
  key: string | number,
  path: PathStack,
  { prune }: ValidatorOptions,
): unknown {
  path.push(key);
  const result = prune ? attempt(check, value, path) : check(value, path);
  path.pop();
  return result;
}

function listCheck(schema: JsonSchema, options: ValidatorOptions, reject: Check): Check {
  const { minItems = 0, maxItems = Infinity } = schema;
  const check = checkOf((schema.items ?? {}) as JsonSchema, { ...options, partial: false });
  return (value, path) => {
    if (!Array.isArray(value) || value.length < minItems || value.length > maxItems) return reject(value, path);
    const items: unknown[] = [];
    for (let n = 0; n < value.length; n++) {
      const item = descend(check, value[n], n, path, options);
      if (item !== undefined) items.push(item);
    }
    return items;
  };
}

/** The values of a plain object by the place of their keys, unless it has another key. It looks up no absent one. */
function valuesByPlace(value: Json, places: ReadonlyMap<string, number>): unknown[] | undefined {
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  const values = new Array<unknown>(places.size);
  for (const key in value) {
    const place = places.get(key);
    if (place === undefined) return undefined;
    values[place] = value[key];
  }
  return values;
}

function hasOnly(value: Json, keys: ReadonlyMap<string, number>): boolean {
  for (const key in value) if (!keys.has(key)) return false;
  return true;
}

function objectCheck(schema: JsonSchema, options: ValidatorOptions, reject: Check): Check {
  const properties = schema.properties!;
  const keys = Object.keys(properties);
  const known = new Map(keys.map((key, n) => [key, n]));
  const defaults = keys.map((key) => (options.partial ? undefined : properties[key]!.default));
  const required = new Set(options.partial ? [] : schema.required);
  const isRequired = keys.map((key, n) => required.has(key) && defaults[n] === undefined);
  const { additionalProperties: others, patternProperties = {} } = schema;
  const hasPatterns = Object.keys(patternProperties).length > 0;
  const isOpen = Boolean(others) || hasPatterns;
  const checkOther = isObject(others) && !hasPatterns && !options.isLegacy ? checkOf(others, options) : undefined;
  // Built on first use: a scenario's schema has hundreds of branches, and a scenario visits a few.
  const checks: Check[] = [];
  const valuesOfAny = (value: Json, path: PathStack): unknown[] => {
    const entries = hasOnly(value, known)
      ? value
      : knownEntries(value, keys, isOpen ? { ...options, prune: true } : options, path);
    return keys.map((key) => entries[key]);
  };
  return (value, path) => {
    if (!isObject(value)) return reject(value, path);
    const values = valuesByPlace(value, known) ?? valuesOfAny(value, path);
    const result: Json = isOpen ? { ...value } : {};
    if (checkOther) for (const key in value) if (!known.has(key)) descend(checkOther, value[key], key, path, options);
    for (let n = 0; n < keys.length; n++) {
      const key = keys[n]!;
      const written = values[n];
      const given = written === undefined ? defaults[n] : written;
      if (given === undefined && !isRequired[n]) continue;
      const checked =
        given === undefined
          ? given
          : descend((checks[n] ??= checkOf(properties[key]!, options)), given, key, path, options);
      if (checked !== undefined) result[key] = checked;
      else if (isRequired[n]) {
        throw errorAt(options.code, [...path, key], `Missing. Give ${expectation(properties[key]!)}.`);
      }
    }
    return result;
  };
}

/** An object whose keys are the user's to choose. */
function mapCheck(schema: JsonSchema, options: ValidatorOptions, reject: Check): Check {
  const { patternProperties = {}, additionalProperties } = schema;
  const [pattern, values] = Object.entries(patternProperties)[0] ?? [
    '',
    isObject(additionalProperties) ? additionalProperties : {},
  ];
  // With several rules for keys, TypeBox decides.
  const isMixed = Object.keys(patternProperties).length + Number(pattern !== '' && !!additionalProperties) > 1;
  const keyPattern = new RegExp(isMixed ? '' : pattern, 'u');
  const check = checkOf(isMixed ? {} : values, options);
  return (value, path) => {
    if (!isObject(value)) return reject(value, path);
    const entries = Object.entries(value).map(([key, item]) => {
      if (!keyPattern.test(key)) throw errorAt(options.code, path, `The key ${quote(key)} must match ${pattern}.`);
      return [key, item === undefined ? item : descend(check, item, key, path, options)];
    });
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined)) as Json;
  };
}
