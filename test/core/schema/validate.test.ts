import fc from 'fast-check';
import { Check } from 'typebox/value';
import { expect, test } from 'vitest';
import { createWorld, definePlugin, Type } from 'wildtick';

const key = fc.constantFrom('a', 'b', 'ab');
const small = fc.integer({ min: -1, max: 2 });
const scalar = fc.oneof(small, fc.constantFrom(0.5, '', 'a', 'ab', true, false, null));
const some = (keywords) => fc.record(keywords, { requiredKeys: [], noNullPrototype: true });
const keyed = (values, keys = key) => fc.dictionary(keys, values, { maxKeys: 2, noNullPrototype: true });
const typed = (type, keywords, more = {}) => some(keywords).map((rest) => ({ type, ...more, ...rest }));
const TYPES = ['number', 'integer', 'string', 'boolean', 'null'];

const { value, schema } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, scalar, scalar, fc.array(tie('value'), { maxLength: 2 }), keyed(tie('value'))),
  schema: fc.oneof(
    { maxDepth: 2 },
    fc
      .oneof(fc.constantFrom(...TYPES), fc.subarray(TYPES, { minLength: 1 }))
      .chain((type) => typed(type, { minimum: small, exclusiveMaximum: small })),
    typed('string', { minLength: fc.nat(2), pattern: fc.constant('^a'), enum: fc.constant(['a', 1]) }),
    some({ const: scalar, enum: fc.uniqueArray(scalar, { minLength: 1 }), maximum: small }),
    typed('array', { items: tie('schema'), minItems: fc.nat(2), maxItems: fc.nat(2), uniqueItems: fc.constant(true) }),
    // An object that says nothing of other keys takes none, which is the one departure.
    fc.oneof(fc.boolean(), tie('schema')).chain((additionalProperties) =>
      typed(
        'object',
        {
          properties: keyed(tie('schema')),
          required: fc.uniqueArray(key),
          patternProperties: keyed(tie('schema'), fc.constantFrom('^a', 'b$')),
        },
        { additionalProperties },
      ),
    ),
    fc.record(
      { anyOf: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }), minimum: small },
      { requiredKeys: ['anyOf'], noNullPrototype: true },
    ),
  ),
}));

function accepts(schema) {
  const plugin = definePlugin({ name: 'form', commands: { fill: { value: schema } } }, { commands: { fill() {} } });
  const world = createWorld({ plugins: [plugin] });
  return (value) => {
    try {
      return world.send({ type: 'form.fill', value }).ok;
    } catch (error) {
      if (error.code !== 'invalid_command') throw error;
      return false;
    }
  };
}

test("an argument is accepted exactly if TypeBox's Check accepts it", () => {
  const property = fc.property(schema, fc.array(value, { minLength: 25, maxLength: 25 }), (schema, values) => {
    const isAccepted = accepts(schema);
    for (const value of values) expect(isAccepted(value), JSON.stringify({ schema, value })).toBe(Check(schema, value));
  });
  fc.assert(property, { seed: 1, numRuns: 400, endOnFailure: true });
});

test('other keys are checked beside properties, and a list of types is a union', () => {
  expect(
    [
      { a: 'x', b: 1 },
      { a: 'x', b: 'y' },
    ].map(accepts(Type.Object({ a: Type.String() }, { additionalProperties: Type.Number() }))),
  ).toEqual([true, false]);
  expect([1, null, 'x'].map(accepts({ type: ['number', 'null'] }))).toEqual([true, true, false]);
});
