// Makes up values for a schema: ordinary ones, and those at its edges.
import type { JsonSchema } from '../../core/schema/builders.ts';

/** An integer without a bound is often a count, and a loop over the largest one would never end. */
const LARGEST_OPEN_INTEGER = 1000;
const LONGEST_LIST = 3;
const DEEPEST = 6;
const TEXTS = ['', 'a', 'constructor', '__proto__', 'Zoë 🦊'];

/** What samples are drawn from. */
export interface ValuePool {
  readonly random: () => number;
  /** The id of a creature. */
  readonly creature: () => number;
  /** Strings that mean something in the world. */
  readonly words: readonly string[];
}

export function pick<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor(random() * items.length)]!;
}

function sampleNumber(schema: JsonSchema & { multipleOf?: number }, { random }: ValuePool): number {
  const isWhole = schema.type === 'integer';
  const largest = isWhole ? LARGEST_OPEN_INTEGER : Number.MAX_VALUE;
  const gap = (bound: number): number => (isWhole ? 1 : Math.max(Math.abs(bound) * Number.EPSILON, Number.MIN_VALUE));
  const { exclusiveMinimum: above, exclusiveMaximum: below, multipleOf: unit = isWhole ? 1 : 0 } = schema;
  const lowest = schema.minimum ?? (above === undefined ? undefined : above + gap(above));
  const highest = schema.maximum ?? (below === undefined ? undefined : below - gap(below));
  const min = lowest ?? Math.min(-largest, highest ?? 0);
  const max = highest ?? Math.max(largest, min);
  const share = random();
  const ordinary = [share, share * 10, share * 100, share * 100 - 50, min * (1 - share) + max * share];
  const fitting = [min, max, 0, 1, -1, ...ordinary].filter((value) => value >= min && value <= max);
  const value = pick(fitting, random);
  return unit === 0 ? value : Math.round(value / unit) * unit;
}

function sampleText(
  { minLength = 0, maxLength = 1000 }: { minLength?: number; maxLength?: number },
  source: ValuePool,
): string {
  const { random, words } = source;
  const texts = random() < 0.7 ? words : [...TEXTS, 'x'.repeat(Math.min(maxLength, 1000))];
  return pick(texts, random).padEnd(minLength, 'x').slice(0, maxLength);
}

function sampleObject(schema: JsonSchema, source: ValuePool, depth: number): unknown {
  const { properties, required = [], patternProperties = {} } = schema;
  const [values] = Object.values(patternProperties);
  const entries = properties
    ? Object.entries(properties).filter(([key]) => required.includes(key) || source.random() < 0.5)
    : values && source.random() < 0.7
      ? [[pick(source.words, source.random), values] as const]
      : [];
  return Object.fromEntries(entries.map(([key, property]) => [key, sampleOf(property, source, depth + 1)]));
}

/** A value that probably fits a schema. Keywords such as `pattern` are not followed, so it must still be checked. */
export function sampleOf(schema: JsonSchema, source: ValuePool, depth = 0): unknown {
  const { random } = source;
  const inner = (part: JsonSchema): unknown => sampleOf(part, source, depth + 1);
  if (depth > DEEPEST) return null;
  if (schema['x-creature']) return source.creature();
  if (schema.const !== undefined) return schema.const;
  if (schema.enum) return pick(schema.enum, random);
  if (schema.anyOf) return inner(pick(schema.anyOf, random));
  switch (schema.type ?? pick(['null', 'boolean', 'number', 'string', 'object'], random)) {
    case 'number':
    case 'integer':
      return sampleNumber(schema, source);
    case 'string':
      return sampleText(schema as object, source);
    case 'boolean':
      return random() < 0.5;
    case 'object':
      return sampleObject(schema, source, depth);
    case 'array': {
      const { items = {}, minItems = 0, maxItems = Infinity } = schema;
      if (Array.isArray(items)) return items.map(inner);
      const length = Math.min(maxItems, minItems + Math.floor(random() * (LONGEST_LIST + 1)));
      return Array.from({ length }, () => inner(items as JsonSchema));
    }
    default:
      return null;
  }
}
