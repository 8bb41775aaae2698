import { isObject, mapValues, own, type JsonSchema } from './schema.ts';

/** Copies a value, passing each creature in it through `convert`: from id to slot, or back. */
export type Translator = (value: unknown, convert: (creature: number) => number) => unknown;

/** The translator for a schema, or undefined if the schema mentions no creature. */
export function translatorOf(schema: JsonSchema | boolean | undefined): Translator | undefined {
  if (typeof schema !== 'object') return undefined;
  if (schema['x-creature']) return (value, convert) => (typeof value === 'number' ? convert(value) : value);
  if (schema.anyOf) return schema.anyOf.map(translatorOf).find((translate) => translate !== undefined);
  return schema.items ? listTranslator(schema.items) : objectTranslator(schema);
}

function listTranslator(items: JsonSchema | readonly JsonSchema[]): Translator | undefined {
  const isTuple = Array.isArray(items);
  const translators = [items].flat().map(translatorOf);
  if (!translators.some(Boolean)) return undefined;
  return (value, convert) =>
    Array.isArray(value)
      ? value.map((item: unknown, n) => translators[isTuple ? n : 0]?.(item, convert) ?? item)
      : value;
}

function objectTranslator({
  properties,
  patternProperties = {},
  additionalProperties,
}: JsonSchema): Translator | undefined {
  const named = Object.entries(mapValues(properties, translatorOf)).filter(([, translate]) => translate !== undefined);
  const others = translatorOf(Object.values(patternProperties)[0] ?? additionalProperties);
  if (named.length === 0 && others === undefined) return undefined;
  return (value, convert) => {
    if (!isObject(value)) return value;
    const copy = others
      ? mapValues(value, (item, key) => (own(properties, key) ? item : others(item, convert)))
      : { ...value };
    for (const [key, translate] of named) {
      if (copy[key] !== undefined) copy[key] = translate!(copy[key], convert);
    }
    return copy;
  };
}
