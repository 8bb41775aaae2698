import { expect, test } from 'vitest';
import {
  command,
  createWorld,
  Creature,
  defaultPlugins,
  definePlugin,
  energy,
  field,
  movement,
  sleep,
  swap,
  Type,
} from 'wildtick';
import { lone, thrownBy } from '../../support/worlds.ts';

const withMovement = (declaration, hooks?) => [movement, definePlugin({ name: 'mine', ...declaration }, hooks)];
const activity = (labels) => ({ uses: { movement }, labels: { movement: { activity: labels } } });

test.each([
  ['a missing dependency', [energy], 'It uses "movement", which is missing.'],
  ['a dependency that comes later', [energy, movement], 'must be listed after it'],
  ['a name listed twice', [movement, movement.override({})], 'listed twice'],
  ['a reserved name', withMovement({ name: 'world' }), 'reserved'],
  ["a key of the core's as a name", withMovement({ name: 'hp' }), 'reserved'],
  ['a name with a dot', withMovement({ name: 'a.b' }), 'must start with a letter'],
  ['a misspelt part', withMovement({ feilds: {} }), 'Did you mean "fields"?'],
  [
    'a misspelt option of a field',
    withMovement({ fields: { a: field.flag({ writeable: true }) } }),
    'Did you mean "writable"?',
  ],
  [
    'a misspelt option of a trait',
    withMovement({ traits: { a: { default: 1, speceis: {} } } }),
    'Did you mean "species"?',
  ],
  ['a misspelt option of a thing', withMovement({ things: { a: { colour: '#ffffff' } } }), 'Did you mean "color"?'],
  [
    'a reserved key in a result',
    withMovement({ commands: { ask: command({}, { returns: { id: Type.Integer() } }) } }),
    '"id" is reserved',
  ],
  ['a misspelt hook', withMovement({}, { stpe() {} }), 'Did you mean "step"?'],
  [
    'a handler without a command',
    withMovement({ commands: { drink: {} } }, { commands: { drnk() {} } }),
    'Did you mean "drink"?',
  ],
  [
    'a listener for a plugin that is not used',
    withMovement({}, { on: { 'movement.arrived'() {} } }),
    'event of a used plugin',
  ],
  ['a reserved key in a payload', withMovement({ events: { rang: { tick: Type.Number() } } }), '"tick" is reserved'],
  [
    'a trait and a setting of one name',
    withMovement({ traits: { rate: { default: 1 } }, settings: { rate: Type.Number({ default: 1 }) } }),
    'already taken',
  ],
  ['a setting without a default', withMovement({ settings: { rate: Type.Number() } }), 'settings.rate needs a default'],
  [
    'an initial value out of range',
    withMovement({ fields: { level: field.number({ min: 1 }) } }),
    'an initial number from 1',
  ],
  ['a slot kept in state', withMovement({ state: { king: { ...Creature, default: 0 } } }), 'cannot hold a Creature'],
  [
    'a label that is taken',
    withMovement(activity({ eating: { mode: 'halted', priority: 1 } })),
    'already has the label "eating"',
  ],
  [
    'a label for a closed choice',
    withMovement({ uses: { movement }, labels: { movement: { speed: ['fast'] } } }),
    'no open choice',
  ],
  [
    'a replacement that lacks a field',
    [movement, definePlugin({ name: 'energy' }), sleep],
    'must declare the number field "level"',
  ],
])('%s fails when the world is created', (_, plugins, message) => {
  expect(thrownBy(() => createWorld({ plugins }))).toMatchObject({
    code: 'invalid_plugin',
    message: expect.stringContaining(message),
  });
});

test('energy can be swapped for a one-line stub', () => {
  const { world, me } = lone({}, { plugins: swap(defaultPlugins, energy.override({ step() {} })) });
  world.step(600);
  expect(me().energy.level).toBe(100);
  expect(world.plugins.slice(2, 5)).toEqual(['flee', 'energy:custom', 'sleep']);
});

test('an override can call the original hooks', () => {
  const doubled = energy.override((original) => ({ step: (context) => [0, 1].forEach(() => original.step(context)) }));
  const { world, me } = lone({}, { plugins: [movement, doubled] });
  world.step(60);
  expect(me().energy.level).toBeCloseTo(100 - 0.24, 9);
});

test('a variant is chosen by its id, and never shadows the original', () => {
  const catalog = [energy.override({ step() {} }, { variant: 'tireless' })];
  const levelWith = (id) => {
    const world = createWorld({ plugins: ['movement', id], creatures: [{ species: 'embrix' }] }, { catalog });
    world.step(60);
    return world.creature(1).energy.level;
  };
  expect([levelWith('energy:tireless'), levelWith('energy')]).toEqual([100, expect.closeTo(99.88, 9)]);
});

test("a user's plugin shadows the built-in of its name", () => {
  const mine = definePlugin({ name: 'stance', fields: { tall: field.flag({ initial: true }) } });
  expect(createWorld({ creatures: [{ species: 'embrix' }] }, { catalog: [mine] }).creature(1).stance).toEqual({
    tall: true,
  });
});

test('swapping in a plugin that has no place is an error', () => {
  expect(() => swap([movement], energy)).toThrow('Unknown plugin to swap "energy"');
});
