// The small pieces from which the schemas of requests and replies are put together.
import type { TSchema } from 'typebox';
import { isObject, mapValues, type Json } from '../../core/schema/json.ts';
import { Type } from '../../core/schema/typebox.ts';

/** Marks that the server and the core read, and that mean nothing to a client. */
const PRIVATE_KEYS = new Set(['x-unchecked', 'x-expected']);

/** Gives a schema its name among the components of the OpenAPI document. */
export function named<Schema extends TSchema>(name: string, schema: Schema, description?: string): Schema {
  return { ...schema, ...(description && { description }), 'x-component': name };
}

/** An object whose keys are not known in advance. */
export function mapOf(values: TSchema, description?: string): TSchema {
  return { type: 'object', additionalProperties: values, ...(description && { description }) };
}

/** `flee.scare` as `FleeScare`. */
export function pascalCase(type: string): string {
  return type.replace(/(?:^|\.)(.)/g, (_, first: string) => first.toUpperCase());
}

/** A copy of part of an API document, as clients get it. Named schemas go into `components`, and leave a reference. */
export function published(part: unknown, components: Json = {}): unknown {
  if (Array.isArray(part)) return part.map((item) => published(item, components));
  if (!isObject(part)) return part;
  const name = part['x-component'];
  if (typeof name === 'string') {
    components[name] ??= published({ ...part, 'x-component': undefined }, components);
    return { $ref: `#/components/schemas/${name}` };
  }
  const kept = Object.entries(part).filter(([key, value]) => value !== undefined && !PRIVATE_KEYS.has(key));
  const copy: Json = mapValues(Object.fromEntries(kept), (value) => published(value, components));
  // Generated clients would take 32 bits, which ids, seeds and limits outgrow.
  if ([copy.type].flat().every((type) => type === 'integer' || type === 'null') && copy.type !== 'null')
    copy.format ??= 'int64';
  if (copy.type !== 'array' || !Array.isArray(copy.items)) return copy;
  // TypeBox writes a tuple as an older JSON Schema did.
  const { items, additionalItems = true, ...rest } = copy;
  return { ...rest, prefixItems: items, items: additionalItems };
}

export const Names = Type.Array(Type.String());
