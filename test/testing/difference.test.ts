import { expect, it } from 'vitest';
import { createWorld, defaultPlugins, definePlugin, energy, field, movement, swap, Type, type Hooks } from 'wildtick';
import { firstDifference } from 'wildtick/testing';

const meadow = () => createWorld({ extends: 'meadow' });

const declaration = {
  name: 'probe',
  uses: { movement },
  fields: { mood: field.choice(['calm', 'wild']), friend: field.creature(), secret: field.number({ internal: true }) },
  state: { log: Type.Array(Type.Number(), { default: [] }) },
  things: { seed: { fields: { ripe: field.flag() } } },
} as const;

/** How a world whose probe does something at tick 5 differs from one whose probe does nothing. */
function effectOf(deed: NonNullable<Hooks<typeof declaration, undefined>['step']>) {
  const idle = definePlugin(declaration);
  const busy = idle.override({ step: (context) => void (context.tick === 5 && deed(context)) });
  const [a, b] = [idle, busy].map((probe) =>
    createWorld({
      addPlugins: [probe],
      creatures: [{ species: 'voltik', count: 3 }],
      things: [{ type: 'probe.seed', x: 0, z: 0 }],
    }),
  );
  return firstDifference(a!, b!, 10);
}

it('finds none between worlds of one seed, and steps both', () => {
  const [a, b] = [meadow(), meadow()];
  expect(firstDifference(a, b, 200)).toBeUndefined();
  expect([a.tick, b.tick]).toEqual([200, 200]);
});

it('names the first tick, plugin, creature and field, and leaves both worlds there', () => {
  const leaky = energy.override((original) => ({
    step(context) {
      original.step(context);
      if (context.tick === 30) context.fields.level[6] = 50;
    },
  }));
  const [a, b] = [meadow(), createWorld({ extends: 'meadow', plugins: swap(defaultPlugins, leaky) })];
  const difference = firstDifference(a, b, 100);
  const { level } = a.creature(7).energy;
  expect(difference).toEqual({
    tick: 30,
    plugin: 'energy',
    creature: 7,
    field: 'energy.level',
    a: level,
    b: 50,
    message: `At tick 30, after the turn of energy, energy.level of creature 7 is ${level} in one world and 50 in the other.`,
  });
  expect([a.tick, b.tick]).toEqual([30, 30]);
});

it('names the plugin that wrote, and not the one whose field it is', () => {
  const difference = effectOf(({ uses }) => (uses.movement.fields.pushX[1] = 1));
  expect(difference).toMatchObject({ tick: 5, plugin: 'probe', creature: 2, field: 'movement.pushX', a: 0, b: 1 });
});

it('shows labels and ids, and looks at internal fields, things, state and draws', () => {
  expect([
    effectOf(({ fields }) => (fields.mood[0] = 1)),
    effectOf(({ fields }) => (fields.friend[0] = 2)),
    effectOf(({ fields }) => (fields.secret[2] = -0)),
    effectOf(({ things }) => (things.seed.fields.ripe[0] = 1)),
    effectOf(({ state }) => state.log.push(4)),
    effectOf(({ random }) => random()),
    effectOf(({ remove }) => remove(1)),
  ]).toMatchObject([
    { field: 'probe.mood', creature: 1, a: 'calm', b: 'wild' },
    { field: 'probe.friend', creature: 1, a: null, b: 3 },
    { field: 'probe.secret', creature: 3, a: 0, b: -0 },
    { field: 'probe.seed.ripe', thing: 1, a: false, b: true },
    { field: 'probe.state.log[0]', a: undefined, b: 4 },
    { field: 'probe#dice', a: 0, b: 1 },
    { field: 'id', creature: 2, plugin: 'world', tick: 5, a: 2, b: null },
  ]);
});

it('reports worlds that differ from the start without stepping them', () => {
  const [a, b] = [meadow(), createWorld({ extends: 'meadow', seed: 2 })];
  expect(firstDifference(a, b, 10)).toMatchObject({ tick: 0, plugin: 'world', creature: 1, field: 'x' });
  expect(a.tick).toBe(0);
});

it('passes over a plugin that only one world has, until it touches what both have', () => {
  const counter = definePlugin(
    { name: 'counter', fields: { ticks: field.integer() } },
    {
      step({ tick, hp, fields }) {
        fields.ticks[0] = tick;
        if (tick === 20) hp[3] = 1;
      },
    },
  );
  const longer = () => createWorld({ extends: 'meadow', plugins: [counter, ...defaultPlugins] });
  const expected = { tick: 20, plugin: 'counter', creature: 4, field: 'hp' };
  expect(firstDifference(meadow(), longer(), 50)).toMatchObject({ ...expected, b: 1 });
  expect(firstDifference(longer(), meadow(), 50)).toMatchObject({ ...expected, a: 1 });
});

it('finds none where the order of plugins differs but does not matter', () => {
  const [left, right] = ['left', 'right'].map((name) =>
    definePlugin({ name, fields: { n: field.integer() } }, { step: ({ fields }) => void fields.n[0]!++ }),
  );
  const [a, b] = [
    [left!, right!],
    [right!, left!],
  ].map((plugins) => createWorld({ plugins, creatures: [{ species: 'voltik' }] }));
  expect(firstDifference(a!, b!, 5)).toBeUndefined();
});

it('says what is wrong with bad input', () => {
  const world = meadow();
  expect(() => firstDifference(world, world, 1)).toThrow('b: This is the same world as a.');
  expect(() => firstDifference(world, world.fork(), -1)).toThrow(/^ticks: /);
  expect(() => firstDifference(world.snapshot() as never, world, 1)).toThrow('a: Expected a world');
});
