// Which schemas the validator checks by itself, with its own messages. TypeBox checks all others as well.
import type { JsonSchema } from './builders.ts';

const ANNOTATION = /^(x-.*|default|title|description|examples|since)$/;
const NUMBER = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];
/** The keywords that it knows for each type. */
const KEYWORDS: Readonly<Record<string, readonly string[]>> = {
  number: NUMBER,
  integer: NUMBER,
  array: ['items', 'minItems', 'maxItems'],
  object: ['properties', 'required', 'patternProperties', 'additionalProperties'],
};
const KNOWN = new Set(['type', 'enum', 'const', 'anyOf', ...Object.values(KEYWORDS).flat()]);

function isPlainObject({
  properties,
  required = [],
  patternProperties = {},
  additionalProperties,
}: JsonSchema): boolean {
  const patterns = Object.keys(patternProperties).length;
  if (properties) return patterns === 0 && required.every((key) => key in properties);
  return (
    required.length === 0 && (patterns === 0 ? additionalProperties !== false : patterns === 1 && !additionalProperties)
  );
}

/** `inAnyCombination` asks only that each keyword is known. */
export function isPlain(schema: JsonSchema, inAnyCombination = false): boolean {
  const keywords = Object.keys(schema).filter((keyword) => keyword !== 'type' && !ANNOTATION.test(keyword));
  const { type, anyOf, items } = schema;
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  if (choices?.some((choice) => typeof choice === 'object')) return false;
  if (inAnyCombination) return keywords.every((keyword) => KNOWN.has(keyword));
  if (choices) return keywords.length === 1 && choices.every((choice) => type === undefined || typeof choice === type);
  if (anyOf) return keywords.length === 1 && type === undefined;
  const known = KEYWORDS[type ?? ''] ?? [];
  return (
    keywords.every((keyword) => known.includes(keyword)) &&
    !Array.isArray(items) &&
    (type !== 'object' || isPlainObject(schema))
  );
}
