// A plugin cannot lose exactness without a word.
import { expect, test } from 'vitest';
import { catalogWith } from '../../../src/built-ins.ts';
import { Simulation } from '../../../src/core/simulation.ts';
import { command, createWorld, definePlugin, field, sleep, Type } from 'wildtick';
import { thrownBy } from '../../support/worlds.ts';

const declaration = {
  name: 'careless',
  uses: { sleep },
  fields: { bag: field.json(Type.Any()) },
  settings: { limit: Type.Number({ default: 1 }) },
  state: { best: Type.Any({ default: 0 }) },
} as const;

const worldOf = (hooks) => createWorld({ extends: 'meadow', addPlugins: [definePlugin(declaration, hooks)] });
const loop = () => ((list) => (list.push(list), list))([]);

test.for([
  [({ state }) => (state.best = Infinity), 'careless.state.best is Infinity'],
  [({ state }) => (state.best = new Map()), 'careless.state.best is a Map'],
  [({ state }) => (state.best = { list: [1, undefined] }), 'careless.state.best.list[1] is undefined'],
  [({ state }) => (state.best = new Float64Array(2)), 'careless.state.best is a Float64Array'],
  [({ state }) => (state.best = () => {}), 'careless.state.best is a function'],
  [({ state }) => (state.best = loop()), 'is a value that holds itself'],
  [({ fields }) => (fields.bag[2] = { weight: NaN }), 'careless.bag[2].weight is NaN'],
  [({ uses }) => (uses.sleep.traits.threshold[0] = 99), 'written to the trait sleep.threshold'],
])('a fork, a snapshot and a hash refuse case %# by name', ([step, problem]) => {
  const world = worldOf({ step });
  world.step();
  for (const copy of ['fork', 'snapshot', 'hash']) {
    expect(thrownBy(() => world[copy]())).toMatchObject({
      code: 'invalid_plugin',
      message: expect.stringContaining(problem),
    });
  }
});

test.for([
  ({ uses }) => uses.sleep.traits.threshold.fill(99),
  ({ terrain }) => terrain.obstacles.push({}),
  ({ terrain }) => (terrain.ponds[0].radius = 1),
  ({ terrain }) => (terrain.halfSize = 1),
  ({ settings }) => (settings.limit = 2),
  ({ kinds }) => (kinds[0].maxHp = 1),
])('a write to a constant says what to do instead, case %#', (step) => {
  expect(() => worldOf({ step }).step()).toThrow(/"careless" failed in step.*Keep what changes in a field or in state/);
});

test('a copy of a trait can be changed', () => {
  expect(worldOf({ step: ({ uses }) => void uses.sleep.traits.threshold.slice().fill(0).sort() }).step().tick).toBe(1);
});

test.for(['x', 'facingZ', 'hp'])(
  'a creature whose %s is not finite fails its world by name within 16 ticks',
  (field) => {
    const world = createWorld({
      plugins: [definePlugin({ name: 'careless' }, { step: (context) => void (context[field][1] = NaN) })],
      creatures: [{ species: 'voltik', count: 2 }],
    });
    expect(thrownBy(() => world.step(100))).toMatchObject({
      code: 'plugin_failed',
      details: { field, creature: 2, tick: 16 },
    });
  },
);

test.for(['controls', 'onDisconnect'])('a throw in %s names the plugin, as for a hook', (option) => {
  const hold = command({}, { [option]: () => JSON.parse('') });
  const simulation = Simulation.create(
    { plugins: [definePlugin({ name: 'grip', commands: { hold } })] },
    catalogWith(),
  );
  expect(thrownBy(() => simulation.claimOf({ type: 'grip.hold' }))).toMatchObject({
    code: 'plugin_failed',
    details: { plugin: 'grip', hook: `${option} of grip.hold` },
  });
});

test('a creature keeps its species when its personality goes, and a species in use cannot go', () => {
  const scenario = {
    species: { newt: {} },
    personalities: { shy: {} },
    creatures: [{ species: 'glacira', personality: 'shy' }],
  };
  const simulation = Simulation.create(scenario, catalogWith());
  expect(simulation.revise({}).creature(1).species).toBe('glacira');
  simulation.spawn({ species: 'newt' });
  expect(() => simulation.revise({})).toThrow('species: The world has creatures of the species "newt"');
});

test('a value that was given wins over the spawn hook', () => {
  const plugin = definePlugin(
    { name: 'age', fields: { years: field.number({ writable: true }) } },
    { spawn: ({ fields }, i) => void (fields.years[i] += 0.5) },
  );
  const world = createWorld({
    plugins: [plugin],
    creatures: [{ species: 'voltik', age: { years: 7 } }, { species: 'voltik' }],
  });
  expect(world.creatures().map(({ age }) => age.years)).toEqual([7, 0.5]);
});
