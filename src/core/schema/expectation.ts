import type { JsonSchema } from './builders.ts';
import { quote, suggest } from './messages.ts';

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
