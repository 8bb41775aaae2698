import { describe, expect, test } from 'vitest';
import { createWorld, Creature, definePlugin, energy, field, movement, restoreWorld, Type } from 'wildtick';
import { firstDifference, withRandom } from 'wildtick/testing';
import { thrownBy } from '../../support/worlds.ts';

const Route = Type.Array(Type.Object({ x: Type.Number(), z: Type.Number() }));
const kin = definePlugin(
  {
    name: 'kin',
    fields: {
      speed: field.number({ max: 10 }),
      coat: field.choice(['grey', 'red'], { writable: true }),
      friend: field.creature({ writable: true }),
      name: field.json(Type.String(), { writable: true }),
      route: field.json(Route, { writable: true }),
    },
    things: {
      nest: {
        fields: {
          eggs: field.integer({ writable: true, min: 0 }),
          owner: field.creature({ writable: true }),
          note: field.json(Type.String(), { writable: true }),
        },
      },
      sign: { fields: { lit: field.flag({ writable: true }) } },
    },
    commands: { act: { creature: Creature } },
  },
  { spawn: ({ fields }, i) => void (fields.speed[i] = 1) },
);

/** A world in which `kin.act` does `deed`. Creature 2 is a lazy red voltik whose friend is 3. */
function worldOf(deed = () => {}, scenario = {}) {
  const plugin = kin.override({ commands: { act: (context, { creature }) => deed(context, creature) } });
  const mother = {
    species: 'voltik',
    personality: 'lazy',
    x: 3,
    z: 4,
    heading: 1,
    energy: { level: 30 },
    kin: { coat: 'red', friend: 3, name: 'Ada', route: [{ x: 1, z: 2 }] },
  };
  const world = createWorld({
    plugins: [movement, energy, plugin],
    creatures: [{ species: 'embrix' }, mother, { species: 'embrix' }],
    ...scenario,
  });
  return { world, plugin, act: () => world.send({ type: 'kin.act', creature: 2 }) };
}

describe('a child', () => {
  test("has its parent's kind and place and this plugin's fields, and starts afresh in other plugins", () => {
    const { world, act } = worldOf(({ fields, spawnFrom, remove }, i) => {
      fields.speed[i] = 7;
      remove(0);
      return spawnFrom(i);
    });
    expect(act()).toEqual({ ok: true, ids: [4] });
    const { kin } = world.creature(2);
    expect(kin).toEqual({ speed: 7, coat: 'red', friend: 3, name: 'Ada', route: [{ x: 1, z: 2 }] });
    expect(world.creature(4)).toMatchObject({
      species: 'voltik',
      personality: 'lazy',
      x: 3,
      z: 4,
      heading: 1,
      kin,
      energy: { level: 100 },
    });
    expect(world.step(0).events.at(-1)).toEqual({ type: 'world.spawned', tick: 0, creature: 4, parent: 2 });
  });

  test('takes the given values over those, writable or not, within their ranges', () => {
    const child = (values) => {
      const { world, act } = worldOf(({ spawnFrom }, i) => spawnFrom(i, values));
      act();
      return world.creature(4);
    };
    expect(child({ x: 9, kin: { speed: 2.5, friend: 0 }, energy: { level: 5 } })).toMatchObject({
      x: 9,
      z: 4,
      kin: { speed: 2.5, friend: 1, coat: 'red' },
      energy: { level: 5 },
    });
    expect(() => child({ kin: { speed: 11 } })).toThrow('spawnFrom.kin.speed: Expected a number');
  });

  test('is like its parent at the time of the call, among plain children, changed ones and strangers', () => {
    const breed = definePlugin(
      { name: 'breed', fields: { size: field.number() } },
      {
        spawn: ({ fields }, i) => void (fields.size[i] = -1),
        step({ fields: { size }, spawn, spawnFrom }) {
          const others = [() => spawn({ species: 'voltik' }), () => spawnFrom(1, { count: 2, species: 'embrix' })];
          for (const [n, other] of [...others, () => {}].entries()) {
            [size[0], size[1]] = [10 + n, 20 + n];
            spawnFrom(0);
            spawnFrom(1);
            other();
          }
        },
      },
    );
    const world = createWorld({ plugins: [breed], creatures: [{ species: 'embrix' }, { species: 'voltik' }] });
    const births = world.step().events.map(({ creature, parent = 0 }) => {
      const { species, breed } = world.creature(creature);
      return `${parent} ${species} ${breed.size}`;
    });
    expect(births.join(', ')).toBe(
      '1 embrix 10, 2 voltik 20, 0 voltik -1, 1 embrix 11, 2 voltik 21, 2 embrix 21, 2 embrix 21, 1 embrix 12, 2 voltik 22',
    );
  });

  test('names its parent even if that goes in the same tick, and is refused in a full world', () => {
    const { world, act } = worldOf(({ spawnFrom, remove }, i) => void (spawnFrom(i), remove(i)));
    act();
    expect(world.step(0).events.at(-1)).toMatchObject({ creature: 4, parent: 2 });
    expect(worldOf(({ spawnFrom }, i) => spawnFrom(i), { maxCreatures: 3 }).act()).toMatchObject({
      code: 'creature_limit',
    });
  });
});

describe('a writable reference', () => {
  test('is set by id, cleared by null, and refused for a creature that is not there', () => {
    const { world } = worldOf();
    world.send({ type: 'world.remove', creature: 1 });
    const befriend = (friend) => [
      world.send({ type: 'world.update', creature: 3, kin: { friend } }).ok,
      world.creature(3).kin.friend,
    ];
    expect([2, 1, null].map(befriend)).toEqual([
      [true, 2],
      [false, 2],
      [true, null],
    ]);
    expect(world.creature(world.spawn({ species: 'voltik', kin: { friend: 3 } })[0]).kin.friend).toBe(3);
    expect(() => worldOf(undefined, { creatures: [{ species: 'voltik', kin: { friend: 2 } }] })).toThrow(
      'creatures[0].kin.friend: No creature has the id 2',
    );
  });
});

describe('a JSON field', () => {
  test('is a value of its own for each creature, which follows removals and is never shared with the outside', () => {
    const { world, act } = worldOf(({ fields, count }) => void fields.route[count - 1].push({ x: 5, z: 6 }));
    world.spawn({ species: 'voltik', count: 2, kin: { route: [] } });
    world.send({ type: 'world.remove', creature: 1 });
    act();
    world.creature(2).kin.route.pop();
    expect(world.creatures({ fields: ['kin.route'] }).map(({ kin }) => kin)).toEqual(
      [[{ x: 1, z: 2 }], [], [], [{ x: 5, z: 6 }]].map((route) => ({ route })),
    );
    expect(() => world.send({ type: 'world.update', creature: 2, kin: { route: [{ x: 1 }] } })).toThrow(
      'kin.route[0].z: Missing',
    );
  });

  test('is in hashes, snapshots, forks and differences', () => {
    const { world, plugin, act } = worldOf(({ fields }, i) => void fields.route[i][0].x++);
    const copies = [world.fork(), restoreWorld(world.snapshot(), { catalog: [plugin] })];
    expect(copies.map((copy) => copy.hash())).toEqual([world.hash(), world.hash()]);
    act();
    for (const copy of copies) {
      expect(copy.hash()).not.toBe(world.hash());
      expect(firstDifference(world, copy, 0)).toMatchObject({ creature: 2, field: 'kin.route[0].x', a: 2, b: 1 });
    }
  });

  test('starts afresh where it no longer fits its schema, and `migrate` has the old value', () => {
    const newer = definePlugin(
      { name: 'kin', version: 2, fields: { name: field.json(Type.Array(Type.String())), route: field.json(Route) } },
      { migrate: ({ fields }, saved) => void fields.name[1].push(saved.json.name[1]) },
    );
    expect(
      worldOf()
        .world.fork({ plugins: [newer] })
        .creature(2).kin,
    ).toEqual({ name: ['Ada'], route: [{ x: 1, z: 2 }] });
  });
});

describe('things', () => {
  const NEST = { type: 'kin.nest', x: 1, z: 2, eggs: 3, owner: 2, note: 'warm' };

  test('get their ids at once in a hook, and can refer to creatures in a scenario', () => {
    const { world, act } = worldOf(
      ({ things }, i) => ({ made: things.nest.spawn({ x: 0, z: 0, owner: i, note: 'new' }) }),
      { things: [NEST] },
    );
    expect(act()).toEqual({ ok: true, made: 2 });
    expect(world.things()).toEqual([
      { id: 1, ...NEST },
      { id: 2, type: 'kin.nest', x: 0, z: 0, eggs: 0, owner: 2, note: 'new' },
    ]);
  });

  test('are added, updated and removed by commands, and listeners find them in place', () => {
    const heard = [];
    const hear = ({ uses }, { thing }) =>
      void heard.push(uses.kin.things.nest.fields.eggs[uses.kin.things.nest.slotOf(thing)]);
    const on = { 'world.thingAdded': hear, 'world.thingUpdated': hear, 'world.thingRemoved': hear };
    const world = worldOf().world.fork({ addPlugins: [definePlugin({ name: 'ear', uses: { kin } }, { on })] });
    world.step(0);
    expect(world.send({ type: 'world.addThings', things: [NEST, { ...NEST, eggs: 4 }] })).toEqual({
      ok: true,
      ids: [1, 2],
    });
    world.send({ type: 'world.updateThing', thing: 2, eggs: 9, x: 5, owner: null });
    const removal = { type: 'world.removeThing', thing: 1 };
    expect(world.sendAll([removal, removal])).toMatchObject([{ ok: true }, { code: 'thing_not_found' }]);
    expect(world.things()).toEqual([{ id: 2, ...NEST, x: 5, eggs: 9, owner: null }]);
    expect(heard).toEqual([3, 4, 9, 3]);
    expect(world.step(0).events.at(-1)).toEqual({
      type: 'world.thingRemoved',
      tick: 0,
      thing: 1,
      thingType: 'kin.nest',
    });
  });

  test.for([
    [{ type: 'world.addThings', things: [NEST, { ...NEST, owner: 9 }] }, 'creature_not_found'],
    [{ type: 'world.updateThing', thing: 1, eggs: 1, owner: 9 }, 'creature_not_found'],
    [{ type: 'world.updateThing', thing: 1, eggs: 1, lit: true }, 'wrong_type'],
    [{ type: 'world.updateThing', thing: 2, eggs: 1 }, 'thing_not_found'],
  ])('stay as they were after %j', ([command, code]) => {
    const { world } = worldOf(undefined, { things: [NEST] });
    const hash = world.hash();
    expect(world.send(command)).toMatchObject({ ok: false, code });
    expect(world.hash()).toBe(hash);
  });
});

describe('random draws', () => {
  const draws = (count, draw, wrap = (plugin) => plugin) => {
    const results = [];
    const plugin = wrap(definePlugin({ name: 'luck' }, { step: (context) => void results.push(draw(context)) }));
    createWorld({ plugins: [plugin], creatures: [{ species: 'voltik', count: 3 }] }).step(count);
    return results;
  };

  test('are normal, for a creature and for the world', () => {
    for (const slot of [undefined, 1]) {
      const values = draws(20_000, ({ normal }) => normal(slot));
      const mean = (of) => values.reduce((sum, value) => sum + of(value), 0) / values.length;
      // Each bound is about four standard errors.
      expect(Math.abs(mean((value) => value))).toBeLessThan(0.03);
      expect(Math.abs(mean((value) => value * value) - 1)).toBeLessThan(0.04);
      expect(Math.abs(mean((value) => +(Math.abs(value) > 1.96)) - 0.05)).toBeLessThan(0.006);
    }
  });

  test('shuffle into every order equally often, and leave the given list alone', () => {
    const orders = draws(6000, ({ shuffled }) => shuffled().join(''));
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      expect(Math.abs(orders.filter((other) => other === order).length - 1000)).toBeLessThan(120);
    }
    const given = [7, 8, 9];
    // With draws of 0, the last swaps with the first, and then the second with the first.
    expect(
      draws(
        1,
        ({ shuffled }) => [...shuffled(given)],
        (plugin) => withRandom(plugin, 0),
      ),
    ).toEqual([[8, 9, 7]]);
    expect(given).toEqual([7, 8, 9]);
  });
});

describe('a scenario', () => {
  test('without the built-in species has only its own, through forks and snapshots', () => {
    const world = createWorld({
      builtInSpecies: false,
      tickRate: 1,
      species: { wolf: {} },
      creatures: [{ species: 'wolf' }],
    });
    for (const each of [
      world,
      world.fork({ settings: {} }),
      restoreWorld(world.snapshot()),
      createWorld(world.scenario),
    ]) {
      expect([Object.keys(each.scenario.species), Object.keys(each.scenario.personalities)]).toEqual([
        ['wolf'],
        ['none'],
      ]);
      expect(() => each.spawn({ species: 'voltik' })).toThrow('Use one of: wolf.');
    }
    expect(createWorld({ builtInSpecies: false, plugins: [], personalities: { shy: {} } }).scenario).toMatchObject({
      species: {},
      personalities: { shy: {} },
    });
  });

  test('carries out its commands at tick 0, once, and names one that fails', () => {
    const scenario = {
      creatures: [{ species: 'voltik' }],
      commands: [
        { type: 'sleep.start', creature: 1 },
        { type: 'world.spawn', species: 'embrix' },
      ],
    };
    const world = createWorld(scenario);
    expect([world.tick, world.creature(1).sleep.asleep, restoreWorld(world.snapshot()).creatureCount]).toEqual([
      0,
      true,
      2,
    ]);
    expect(createWorld(world.scenario).hash()).toBe(world.hash());
    expect(world.fork({ plugins: [] }).scenario.commands).toEqual([scenario.commands[1]]);
    expect(thrownBy(() => createWorld({ ...scenario, creatures: [] }))).toMatchObject({
      code: 'invalid_scenario',
      message: 'commands[0]: No creature has the id 1.',
    });
    expect(() => createWorld({ commands: [{ type: 'sleep.strat' }] })).toThrow('commands[0].type: Unknown command');
  });

  test('keeps its terrain and its state in a fork with another seed, and gets other draws', () => {
    const world = createWorld({ extends: 'meadow' });
    world.step(10);
    const forks = [2, 2, 3].map((seed) => world.fork({ seed }));
    expect([forks[0].seed, forks[0].creatures()]).toEqual([2, world.creatures()]);
    expect(forks[0].fork({ settings: {} }).scenario.terrain).toEqual(world.scenario.terrain);
    const [a, b, c] = forks.map((fork) => (fork.step(600), fork.creatures()));
    expect(a).toEqual(b);
    expect(a).not.toEqual(c);
    expect(() => world.fork({ seed: -1 })).toThrow('seed: Expected a whole number');
  });
});
