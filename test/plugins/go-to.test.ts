import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { avoidance, createWorld, definePlugin, movement, restoreWorld } from 'wildtick';
import { lone, typesOf } from '../support/worlds.ts';

const plugins = [movement, avoidance];
const pond = (x, z, radius) => ({ x, z, radius });
const between = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const RUNS = 150;

/** Sends a voltik somewhere, and tells how that ended. */
function walk(from, to, { traits = {}, seconds = 300, ...scenario }) {
  const world = createWorld({
    plugins,
    species: { voltik: { movement: traits } },
    creatures: [{ species: 'voltik', heading: 0, ...from }],
    ...scenario,
  });
  world.send({ type: 'movement.goTo', creature: 1, ...to });
  const { targetX, targetZ } = world.creature(1).movement;
  const events = [];
  const end = () => events.find(({ type }) => type === 'movement.arrived' || type === 'movement.gaveUp');
  for (let second = 0; second < seconds && !end(); second++) events.push(...world.step(world.tickRate).events);
  return { world, end: end(), types: typesOf({ events }), target: { x: targetX, z: targetZ } };
}

/** Stands between movement and avoidance, and reports whoever is about to be put back on land. */
const lifeguard = definePlugin(
  { name: 'lifeguard', events: { splash: {} } },
  {
    prepare: ({ terrain }) => terrain.shore(1.5),
    step: (context) => context.cache.covered(context).forEach(() => context.emit('splash', {})),
  },
);
const guarded = [movement, lifeguard, avoidance];

describe('a goTo arrives', () => {
  const bay = [-90, -45, 0, 45, 90].map((degrees) => {
    return pond(14 * Math.sin((degrees * Math.PI) / 180), 14 * Math.cos((degrees * Math.PI) / 180), 6);
  });

  test.each([
    ['beyond a pond', { x: 0, z: -30 }, [pond(0, 0, 10)], 66],
    ['through a strait', { x: 3, z: -30 }, [pond(-12.5, 0, 10), pond(12.5, 0, 10)], 62],
    ['round a strait that is too narrow', { x: 0, z: -30 }, [pond(-11, 0, 10), pond(11, 0, 10)], 82],
    ['out of a bay', { x: 0, z: 0 }, bay, 82],
    ['by the one open side of a pond at the edge', { x: 0, z: -30 }, [pond(-6, 0, 10)], 70, { halfSize: 40 }],
  ])('%s, by a short way, dry and never stuck', (_, from, ponds, length, rest = {}) => {
    const { end, types } = walk(from, { x: 0, z: 30 }, { plugins: guarded, terrain: { ponds, ...rest } });
    expect(types).toEqual(['movement.arrived']);
    // At 4 units a second, with 5 s to set off and to stop.
    expect(end.tick / 60).toBeLessThan(length / 4 + 5);
  });

  test('inside a tree', () => {
    const terrain = { obstacles: [{ kind: 'tree', x: 0, z: 0, radius: 3.5 }] };
    const { world, end } = walk({ x: 1, z: -30 }, { x: 0, z: 0 }, { terrain });
    expect(end.type).toBe('movement.arrived');
    expect(between(world.creature(1), { x: 0, z: 0 })).toBeLessThan(1.5);
  });

  test.each([
    { turnRate: 0.05 },
    { speedStat: 0.05 },
    { speedStat: 1000, acceleration: 1e6, deceleration: 1e6 },
    { speedStat: 100, acceleration: 100, deceleration: 0.1, turnRate: 0.5 },
    { acceleration: 0.001 },
  ])('behind it, with %o', (traits) => {
    const { end } = walk({ x: 0, z: 0 }, { x: 1, z: -6 }, { traits, seconds: 900 });
    expect(end.type).toBe('movement.arrived');
  });

  test("for 600 crossings of the meadow's big pond, nearly all of them dry", () => {
    const species = ['embrix', 'aqualis', 'verdox', 'voltik', 'shadeyn', 'glacira'];
    const at = (angle) => ({ x: 15 + 20 * Math.sin(angle), z: -5 + 20 * Math.cos(angle) });
    const creatures = Array.from({ length: 600 }, (_, n) => ({ species: species[n % 6], ...at(n) }));
    const world = createWorld({ extends: 'meadow', plugins: guarded, creatures });
    world.sendAll(creatures.map((_, n) => ({ type: 'movement.goTo', creature: n + 1, ...at(n + Math.PI) })));
    const count = { 'movement.arrived': 0, 'lifeguard.splash': 0 };
    world.on('*', ({ type }) => count[type]++);
    while (count['movement.arrived'] < 600 && world.tick < 120 * 60) world.step(60);
    expect(count['movement.arrived']).toBe(600);
    expect(count['lifeguard.splash']).toBeLessThanOrEqual(6);
  });
});

describe('on random terrain', () => {
  const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
  const place = { x: hundredths(-40, 40), z: hundredths(-40, 40) };
  const terrain = fc.record({
    halfSize: fc.constant(40),
    ponds: fc.array(fc.record({ ...place, radius: hundredths(0.5, 12) }), { maxLength: 12, size: 'max' }),
    obstacles: fc.array(fc.record({ ...place, kind: fc.constant('rock'), radius: hundredths(0.5, 6) }), {
      maxLength: 30,
      size: 'max',
    }),
  });
  const start = fc.record({ ...place, heading: hundredths(-3, 3) });
  const traitsFrom = (...values) => fc.constantFrom(...values);

  /** A flood fill over whole units, on land that lies 2.6 from the water: so a way is wider than the 4 that it needs. */
  function isJoined(ponds, from, to) {
    const isOpen = (x, z) =>
      Math.max(Math.abs(x), Math.abs(z)) < 40 && ponds.every((each) => between(each, { x, z }) > each.radius + 2.6);
    const cells = [[Math.round(from.x), Math.round(from.z)]].filter(([x, z]) => isOpen(x, z));
    const seen = new Set(cells.map(String));
    for (const [x, z] of cells) {
      for (const next of [1, -1].flatMap((step) => [
        [x + step, z],
        [x, z + step],
      ])) {
        if (!seen.has(String(next)) && seen.add(String(next)) && isOpen(...next)) cells.push(next);
      }
    }
    return cells.some(([x, z]) => between({ x, z }, to) < 0.75);
  }

  test('a goTo ends, and arrives wherever open ground leads', () => {
    const traits = fc.record({
      speedStat: traitsFrom(1, 3, 10, 30, 200),
      turnRate: traitsFrom(0.1, 0.5, 2.5, 20),
      acceleration: traitsFrom(0.2, 1.5, 50),
      deceleration: traitsFrom(0.1, 2, 50),
    });
    let joined = 0;
    fc.assert(
      fc.property(
        terrain,
        start,
        fc.record(place),
        traits,
        traitsFrom(10, 20, 60),
        (terrain, from, to, traits, tickRate) => {
          const { end, target } = walk(from, to, { terrain, traits, tickRate, seconds: 3000 });
          expect(end).toBeDefined();
          if (!isJoined(terrain.ponds, from, target)) return;
          joined++;
          expect(end.type).toBe('movement.arrived');
        },
      ),
      { seed: 14, numRuns: RUNS, unbiased: true, endOnFailure: true },
    );
    expect(joined).toBeGreaterThan(RUNS / 2);
  });

  test('a goTo ends with the most extreme traits', () => {
    const traits = fc.record({
      speedStat: traitsFrom(0, 1e-9, 10, 1e6),
      turnRate: traitsFrom(0, 1e-9, 2.5, 1e6),
      acceleration: traitsFrom(0, 1.5, 1e6),
      deceleration: traitsFrom(0.01, 2, 1e6),
    });
    fc.assert(
      fc.property(terrain, start, fc.record(place), traits, (terrain, from, to, traits) => {
        expect(walk(from, to, { terrain, traits, tickRate: 10, seconds: 3000 }).end).toBeDefined();
      }),
      { seed: 14, numRuns: RUNS / 5, unbiased: true, endOnFailure: true },
    );
  });
});

test('a goTo to an island is given up at the shore, as unreachable', () => {
  const ponds = Array.from({ length: 8 }, (_, n) =>
    pond(15 * Math.sin((n * Math.PI) / 4), 15 * Math.cos((n * Math.PI) / 4), 6),
  );
  const { end, types } = walk({ x: 0, z: -40 }, { x: 0, z: 0 }, { terrain: { ponds } });
  expect(types).toEqual(['movement.gaveUp']);
  expect(end.reason).toBe('unreachable');
});

test('a world restored on the way round a pond has the same future', () => {
  const { world } = walk({ x: 0, z: -30 }, { x: 0, z: 30 }, { terrain: { ponds: [pond(0, 0, 10)] }, seconds: 7 });
  const twin = restoreWorld(world.snapshot());
  expect(typesOf(twin.step(900))).toEqual(typesOf(world.step(900)));
  expect(twin.hash()).toBe(world.hash());
});

describe('when the terrain changes', () => {
  const sent = (terrain = {}) => {
    const { world, send } = lone({}, { terrain });
    send('movement.goTo', { x: 30, z: 0 });
    world.step(60);
    return world;
  };

  test.each([
    ['leaves a new pond', {}, { ponds: [pond(32, 0, 5)] }, 32 - 5 - 4],
    ['returns to where a pond was', { ponds: [pond(32, 0, 5)] }, { ponds: [] }, 30],
    ['stays inside a smaller world', {}, { halfSize: 20, edgeZone: 5 }, 20],
  ])('the target of a goTo %s', (_, before, terrain, targetX) => {
    const fork = sent(before).fork({ terrain });
    expect(fork.creature(1).movement).toMatchObject({ targetX: expect.closeTo(targetX, 9), targetZ: 0 });
    expect(typesOf(fork.step(1200))).toEqual(['movement.arrived']);
  });
});
