import type { Static, TInteger, TObject, TProperties, TSchema } from 'typebox';
import type { Json } from './json.ts';
import { Type } from './typebox.ts';

/** The keywords of JSON Schema that the core reads itself. */
export interface JsonSchema {
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly anyOf?: readonly JsonSchema[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly items?: JsonSchema | readonly JsonSchema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly patternProperties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  /** Marks a {@link Creature}. */
  readonly 'x-creature'?: boolean;
  /** Marks the id of a thing. */
  readonly 'x-thing'?: boolean;
  /** Marks a value that is handed on as it is, to be checked by whoever knows its shape. */
  readonly 'x-unchecked'?: boolean;
  /** What a value must be, in words that follow "Expected", where the other keywords would not say it well. */
  readonly 'x-expected'?: string;
}

type Value<Schema> = Schema extends TSchema ? Static<Schema> : never;
type OptionalKey<Properties> = {
  [K in keyof Properties]: Properties[K] extends { '~optional': true } ? K : never;
}[keyof Properties];

/** Shows an intersection as the one object that it is. */
export type Flat<T> = { [K in keyof T]: T[K] } & {};

/** The object that a record of TypeBox schemas describes. */
export type Shape<Properties> = Flat<
  { -readonly [K in Exclude<keyof Properties, OptionalKey<Properties>>]: Value<Properties[K]> } & {
    -readonly [K in OptionalKey<Properties>]?: Value<Properties[K]> | undefined;
  }
>;

/** The largest coordinate, radius or distance that any input may have. */
export const FARTHEST = 1_000_000;

/** A creature in a command or an event: its slot inside hooks, its id everywhere else. */
export const Creature: TInteger = Type.Integer({
  minimum: 0,
  maximum: Number.MAX_SAFE_INTEGER,
  description: 'The id of a creature.',
  'x-creature': true,
});

/** A position along X or Z. */
export const Coordinate = Type.Number({ minimum: -FARTHEST, maximum: FARTHEST });

/** The schema of a whole number that JSON carries exactly. */
export function whole(description?: string, minimum = 0): TInteger {
  return Type.Integer({ minimum, maximum: Number.MAX_SAFE_INTEGER, ...(description && { description }) });
}

/** An object that takes no other keys. A key with a default may be left out. */
export function closed<Properties extends TProperties>(
  properties: Properties,
  options: Json = {},
): TObject<Properties> {
  const schema = Type.Object(properties, { additionalProperties: false, ...options });
  const keys = (schema as JsonSchema).required;
  const required = keys?.filter((key) => (properties[key] as JsonSchema).default === undefined);
  return required === undefined ? schema : Object.assign(schema, { required });
}

/** A closed object, all of whose keys may be left out. */
export function partial(properties: TProperties, options: Json = {}): TObject {
  return { type: 'object', properties, additionalProperties: false, ...options } as unknown as TObject;
}

/** A string that is one of `names`. */
export function oneOf(names: readonly string[], options: Json = {}): TSchema {
  return { type: 'string', enum: names, ...options };
}
