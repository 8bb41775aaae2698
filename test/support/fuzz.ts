// Valid and nearly valid input, drawn by a seed. WILDTICK_FUZZ=N runs each fuzz test with N seeds.
import fc from 'fast-check';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- schemas and values of every shape
type Node = any;

export const SEEDS = Array.from({ length: Number(process.env.WILDTICK_FUZZ ?? 1) }, (_, n) => n + 1);

const line = (...xs: number[]) => xs.map((x, n) => ({ x, z: 6 + 3 * n }));

/** A little of all that a world can have. It needs `garden` and `lawn` of test/api/plugins.ts. */
export const YARD = {
  addPlugins: ['garden', 'lawn', 'collision', 'navigation', 'perception', 'steering'],
  terrain: {
    halfSize: 30,
    scatter: { tree: 3 },
    walls: [{ points: line(-5, 5) }, { points: line(10, 16, 10), filled: true, kind: 'water' }],
  },
  creatures: [{ species: 'voltik', count: 6, perception: { watching: true } }],
  things: [
    { type: 'garden.flower', x: 1, z: 1 },
    { type: 'collision.barrier', x: 3, z: 0, toX: 3, toZ: 5 },
    { type: 'lawn.sign', x: 1, z: 2, text: 'Keep off' },
  ],
};

/** For a player in the yard. */
export const RIGHTS = {
  creatures: [1, 2, 3],
  commands: ['garden.pick', 'movement.goTo', 'stance.key', 'steering.follow', 'steering.patrol', 'world.update'],
  queries: ['lawn.distance', 'collision.raycast', 'navigation.path', 'perception.sees', 'perception.rays'],
  fields: ['x', 'z', 'lawn'],
  visibleBy: 'perception.sees',
};

/** Names that the world knows, by the key that takes them. */
const NAMES: Record<string, string[]> = {
  id: ['main', 'other'],
  species: ['voltik', 'embrix'],
  personality: ['lazy', 'bold'],
  personalities: ['lazy', 'odd'],
  fields: ['x', 'energy', 'steering', 'lawn', 'lawn.nickname', 'sleep.asleep', 'garden.friend'],
  events: ['sleep.started', 'garden.picked'],
  things: ['garden.flower', 'collision.barrier'],
  rows: ['#.~', '...'],
  visibleBy: ['perception.sees'],
  activity: ['eating', 'seekingFood', 'sleeping'],
  reports: ['lawn'],
  layers: ['lawn.grass'],
  commands: ['garden.pick', 'movement.goTo'],
  queries: ['lawn.distance', 'navigation.path'],
  color: ['#88aa44'],
};
export const JUNK = fc.constantFrom<unknown>(
  ...[null, true, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, '', '5', 'ä\u0000\n<b>', 'x'.repeat(300), '__proto__'],
  ...[0, 1e-9, -1e308, 1e6, '\ud800', 'constructor'],
  ...[[], [null], [[]], {}, { type: 'constructor' }, JSON.parse('{"__proto__": {"x": 1}}'), { toString: 1 }],
);

function numberIn({ type, minimum, exclusiveMinimum = -1e6, maximum = 1e6 }: Node): fc.Arbitrary<number> {
  const min = minimum ?? exclusiveMinimum;
  const small = fc.integer({ min: 0, max: 8 }).map((n) => Math.min(maximum, Math.max(min, 0) + n));
  const any = type === 'integer' ? fc.integer({ min, max: maximum }) : fc.double({ min, max: maximum, noNaN: true });
  return fc.oneof({ arbitrary: small, weight: 6 }, any, fc.constantFrom(min, maximum));
}

function namesFor(key: string, examples: string[] = ['word']): fc.Arbitrary<string> {
  return fc.constantFrom(...(NAMES[key] ?? examples));
}

function objectOf({ properties = {}, required = [], additionalProperties }: Node, key = ''): fc.Arbitrary<unknown> {
  if (typeof additionalProperties === 'object') {
    return fc.dictionary(namesFor(key), valuesOf(additionalProperties), { maxKeys: 2 });
  }
  const values = Object.fromEntries(Object.keys(properties).map((key) => [key, valuesOf(properties[key], key)]));
  // Few keys at a time, so that most requests get past the checks.
  const optional = fc.subarray(Object.keys(values), { maxLength: Math.min(3, Object.keys(values).length) });
  return optional.chain((keys) => fc.record(Object.fromEntries([...required, ...keys].map((k) => [k, values[k]!]))));
}

/** Values that fit a schema, with a liking for small numbers and known names so that many get through. */
export function valuesOf(schema: Node, key = ''): fc.Arbitrary<unknown> {
  if (schema.const !== undefined) return fc.constant(schema.const);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'null') return fc.constant(null);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map((branch: Node) => valuesOf(branch)));
  if (schema.prefixItems) return fc.tuple(...schema.prefixItems.map((item: Node) => valuesOf(item)));
  if (schema.type === 'object') return objectOf(schema, key);
  if (schema.type === 'number' || schema.type === 'integer') return numberIn(schema);
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type !== 'array') return namesFor(key, schema.examples);
  const { minItems = 0, maxItems = 3 } = schema;
  return fc.array(valuesOf(schema.items, key), {
    minLength: minItems,
    maxLength: Math.max(minItems, Math.min(maxItems, 3)),
  });
}

/** Follows `turns` into a value, and there puts junk, adds a key or drops one. */
function spoil(value: Node, [turn, ...turns]: number[], junk: unknown): unknown {
  if (turn === undefined || typeof value !== 'object' || value === null) return junk;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  const keys = Object.keys(value);
  const key = keys[turn % (keys.length + 1)] ?? (Array.isArray(value) ? keys.length : 'stray');
  copy[key] = turn % 17 === 16 ? undefined : spoil(value[key], turns, junk);
  return copy;
}

/** Values with a fault in one place, which lies as often deep inside as near the top. */
export function spoilt(values: fc.Arbitrary<unknown>): fc.Arbitrary<Node> {
  const turns = fc.array(fc.nat(999), { maxLength: 12, size: 'max' });
  return fc.tuple(values, turns, JUNK).map((args) => spoil(...args));
}

export function nearly(values: fc.Arbitrary<unknown>): fc.Arbitrary<Node> {
  return fc.oneof({ arbitrary: values, weight: 2 }, spoilt(values));
}

export function damaged(bytes: Buffer): fc.Arbitrary<Buffer> {
  const place = fc.nat(bytes.length - 1);
  const changed = fc.tuple(place, fc.nat(255)).map(([at, byte]) => Buffer.from(bytes).fill(byte, at, at + 1));
  return fc.oneof(
    fc.constant(bytes),
    changed,
    place.map((end) => bytes.subarray(0, end)),
  );
}

/** So many of some values, which are the same for the same seed. */
export function drawn<Value>(values: fc.Arbitrary<Value>, seed: number, count: number): Value[] {
  return fc.sample(values, { seed, numRuns: count, unbiased: true });
}
