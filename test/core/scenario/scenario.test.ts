import { describe, expect, test } from 'vitest';
import { createWorld, definePlugin, field, Type } from 'wildtick';
import { thrownBy } from '../../support/worlds.ts';

test('{} is an empty plain with the default plugins', () => {
  expect(createWorld({}).scenario).toMatchObject({
    seed: 1,
    tickRate: 60,
    maxCreatures: 1_000_000,
    terrain: { halfSize: 95, edgeZone: 15, obstacles: [], ponds: [], ceilings: [] },
    plugins: ['movement', 'avoidance', 'flee', 'energy', 'sleep', 'stance'],
    creatures: [],
  });
});

test('the meadow has ten of each species, two ponds, its scatter clear of them, and ceilings of both heights', () => {
  const world = createWorld({ extends: 'meadow' });
  const { obstacles, ponds, ceilings } = world.scenario.terrain;
  expect(Object.keys(world.scenario.species).map((name) => world.creatures({ species: [name] }).length)).toEqual(
    Array(6).fill(10),
  );
  expect(ponds).toEqual([
    { x: 15, z: -5, radius: 10 },
    { x: -30, z: 25, radius: 6 },
  ]);
  for (const [kind, count, least, most] of [
    ['tree', 72, 1.1, 3.5],
    ['rock', 43, 0.7, 2],
    ['bush', 81, 0.6, 1.3],
  ]) {
    const radii = obstacles.filter((obstacle) => obstacle.kind === kind).map(({ radius }) => radius);
    expect([radii.length, Math.min(...radii) >= least, Math.max(...radii) <= most]).toEqual([count, true, true]);
  }
  expect(obstacles.every((a) => ponds.every((b) => Math.hypot(a.x - b.x, a.z - b.z) >= a.radius + b.radius))).toBe(
    true,
  );
  expect(new Set(ceilings.map(({ clearance }) => clearance < 1))).toEqual(new Set([true, false]));
});

test('under extends, maps merge and lists replace', () => {
  const { terrain } = createWorld({ extends: 'meadow', terrain: { ponds: [], scatter: { tree: 1 } } }).scenario;
  expect([terrain.ponds.length, terrain.obstacles.length]).toEqual([0, 1 + 43 + 81]);
});

test('seed 0 is kept, and differs from seed 1', () => {
  const [zero, one] = [0, 1].map((seed) => createWorld({ extends: 'meadow', seed }));
  expect(zero.seed).toBe(0);
  expect(zero.creature(1).x).not.toBe(one.creature(1).x);
});

test('keys and names may be in any letter case', () => {
  const clean = {
    extends: 'meadow',
    tickRate: 30,
    plugins: ['movement'],
    species: { newt: { maxHp: 4 } },
    creatures: [{ species: 'newt', personality: 'lazy' }],
  };
  const shouted = {
    EXTENDS: 'Meadow',
    tickrate: 30,
    Plugins: ['MOVEMENT'],
    species: { Newt: { MAXHP: 4 } },
    creatures: [{ Species: 'NEWT', personality: 'Lazy' }],
  };
  expect(createWorld(shouted).scenario).toEqual(createWorld(clean).scenario);
});

describe('traits', () => {
  const shown = definePlugin(
    {
      name: 'shown',
      fields: { value: field.number() },
      traits: { value: { default: 1, species: { embrix: 2, voltik: 2 }, personalities: { lazy: 3 } } },
    },
    { spawn: ({ fields, traits, kind }, i) => void (fields.value[i] = traits.value[kind[i]]) },
  );
  const creatures = [
    ['verdox', 'bold'],
    ['embrix', 'bold'],
    ['embrix', 'lazy'],
    ['voltik', 'lazy'],
  ].map(([species, personality]) => ({ species, personality }));
  const settings = { shown: { value: 4 } };
  const species = { embrix: { shown: { value: 5 } } };
  const personalities = { lazy: { shown: { value: 6 } } };

  test.each([
    [{}, [1, 2, 3, 3]],
    [{ settings }, [4, 4, 4, 4]],
    [{ species }, [1, 5, 5, 3]],
    [{ settings, species }, [4, 5, 5, 4]],
    [{ settings, species, personalities }, [4, 5, 6, 6]],
  ])('under %j are %j, and again in a world made from the resolved scenario', (tuning, values) => {
    const world = createWorld({ plugins: [shown], creatures, ...tuning });
    const again = createWorld(world.scenario, { catalog: [shown] });
    expect(world.creatures().map((view) => view.shown.value)).toEqual(values);
    expect(again.hash()).toBe(world.hash());
  });
});

test('part of a nested setting can be changed', () => {
  const Recipe = Type.Object({ wood: Type.Integer(), stone: Type.Integer() });
  const forge = definePlugin({
    name: 'forge',
    settings: { recipes: Type.Record(Type.String(), Recipe, { default: { axe: { wood: 1, stone: 2 } } }) },
  });
  const settingsWith = (recipes) =>
    createWorld({ plugins: [forge], settings: { forge: { recipes } } }).scenario.settings.forge;
  expect(settingsWith({ axe: { stone: 5 } })).toEqual({ recipes: { axe: { wood: 1, stone: 5 } } });
  expect(() => settingsWith({ saw: { stone: 5 } })).toThrow('settings.forge.recipes.saw.wood: Missing.');
});

test.each([
  [[], 'A scenario is an object'],
  [{ sead: 1 }, 'sead: Unknown key "sead". Did you mean "seed"?'],
  [{ seed: 1, SEED: 2 }, '"seed" is given twice'],
  [{ seed: null }, 'seed: Expected a whole number'],
  [{ tickRate: 0 }, 'tickRate: Expected a whole number from 1 to 240, got 0.'],
  [{ extends: 'meadw' }, 'Did you mean "meadow"?'],
  [{ terrain: { halfSize: '9,5' } }, 'decimals with a point'],
  [{ terrain: { halfSize: 10, edgeZone: 11 } }, 'terrain.edgeZone: 11 is wider than halfSize'],
  [{ terrain: { ponds: [{ x: 0, z: 0 }] } }, 'terrain.ponds[0].radius: Missing.'],
  [{ settings: { slepe: {} } }, 'Did you mean "sleep"?'],
  [{ settings: { sleep: { treshold: 1 } } }, 'Did you mean "threshold"?'],
  [{ settings: { sleep: { minSeconds: 31 } } }, 'minSeconds (31) is above maxSeconds (30)'],
  [{ species: { embrix: { movement: { pauseMin: 7 } } } }, 'pauseMin (7) is above pauseMax (6) for a bold embrix'],
  [{ species: { newt: { color: null } } }, 'species.newt.color: Expected a colour such as "#88aa44", in quotes'],
  [{ species: { '<b>': {} } }, '"<b>" cannot be a name'],
  [{ creatures: [{ species: 'voltic' }] }, 'creatures[0].species: "voltic" is not known here. Did you mean "voltik"?'],
  [{ creatures: [{ species: 'voltik', hp: 71 }] }, 'creatures[0]: hp is 71'],
  [
    { plugins: [{ id: 'a', name: 'a', declaration: { name: 'a' }, hooks: {} }] },
    'plugins[0]: Expected a plugin or its name',
  ],
])('%j is refused', (scenario, message) => {
  expect(thrownBy(() => createWorld(scenario))).toMatchObject({
    code: 'invalid_scenario',
    message: expect.stringContaining(message),
  });
});

test('a plugin that is not in the catalog is named', () => {
  expect(thrownBy(() => createWorld({ addPlugins: ['thirst'] }))).toMatchObject({
    code: 'plugin_missing',
    details: { path: ['addPlugins', 0] },
  });
});
