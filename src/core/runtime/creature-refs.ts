import type { JsonSchema } from '../schema/builders.ts';
import { isObject, mapValues, own } from '../schema/json.ts';
import { fitting } from '../schema/validate.ts';

/** Copies a value, passing each creature in it through `convert`: from id to slot, or back. */
export type RefMapper = (value: unknown, convert: (creature: number) => number) => unknown;

/** The mapper for a schema, or undefined if the schema mentions no creature. */
export function refMapperOf(schema: JsonSchema | boolean | undefined): RefMapper | undefined {
  if (typeof schema !== 'object') return undefined;
  if (schema['x-creature']) return (value, convert) => (typeof value === 'number' ? convert(value) : value);
  if (schema.anyOf) return unionMapper(schema.anyOf);
  return schema.items ? listMapper(schema.items) : objectMapper(schema);
}

/** Whether a schema has a creature where no mapper looks, as in an intersection or behind a reference. */
export function hidesCreature(schema: JsonSchema | boolean | undefined): boolean {
  if (typeof schema !== 'object' || schema['x-creature']) return false;
  const { anyOf = [], items = [], properties = {}, patternProperties = {}, additionalProperties, ...rest } = schema;
  const parts = [
    anyOf,
    items,
    Object.values(properties),
    Object.values(patternProperties),
    additionalProperties,
  ].flat();
  return JSON.stringify(rest).includes('"x-creature"') || parts.some(hidesCreature);
}

function unionMapper(branches: readonly JsonSchema[]): RefMapper | undefined {
  const mappers = branches.map(refMapperOf);
  if (!mappers.some(Boolean)) return undefined;
  const tests = branches.map(fitting);
  return (value, convert) => mappers[tests.findIndex((fits) => fits(value))]?.(value, convert) ?? value;
}

function listMapper(items: JsonSchema | readonly JsonSchema[]): RefMapper | undefined {
  const isTuple = Array.isArray(items);
  const mappers = [items].flat().map(refMapperOf);
  if (!mappers.some(Boolean)) return undefined;
  return (value, convert) =>
    Array.isArray(value) ? value.map((item: unknown, n) => mappers[isTuple ? n : 0]?.(item, convert) ?? item) : value;
}

function objectMapper({ properties, patternProperties = {}, additionalProperties }: JsonSchema): RefMapper | undefined {
  const named = Object.entries(mapValues(properties, refMapperOf)).filter(([, mapRefs]) => mapRefs !== undefined);
  const others = refMapperOf(Object.values(patternProperties)[0] ?? additionalProperties);
  if (named.length === 0 && others === undefined) return undefined;
  return (value, convert) => {
    if (!isObject(value)) return value;
    const copy = others
      ? mapValues(value, (item, key) => (own(properties, key) ? item : others(item, convert)))
      : { ...value };
    for (const [key, mapRefs] of named) {
      if (copy[key] !== undefined) copy[key] = mapRefs!(copy[key], convert);
    }
    return copy;
  };
}
