import { describe, expect, test } from 'vitest';
import { createWorld, definePlugin, movement, restoreWorld, steering } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { typesOf } from '../support/worlds.ts';
import { apart, barrier, line, nearestPair, placesIn, points } from './ground/support.ts';

const SOLID = ['collision', 'navigation', 'steering'];

/** Creature 1 is a voltik, which walks 4 units a second. The others walk 1.6, and stand until they are told otherwise. */
function scene(places, scenario = {}) {
  const creatures = places.map(([x, z], n) => ({
    species: n ? 'verdox' : 'voltik',
    personality: 'bold',
    x,
    z,
    heading: 0,
  }));
  const world = createWorld({ addPlugins: ['steering'], creatures, ...scenario });
  const send = (type, args = {}, creature = 1) => world.send({ type, creature, ...args });
  for (let id = 2; id <= places.length; id++) send('movement.drive', { x: 0, z: 0 }, id);
  const run = (seconds) => world.step(seconds * 60).events.filter(({ type }) => type.startsWith('steering.'));
  const until = (type, seconds = 120) => {
    for (let ticks = 1; ticks <= seconds * 60; ticks++) if (typesOf(world.step()).includes(type)) return ticks / 60;
    throw new Error(`No ${type} in ${seconds} s.`);
  };
  return { world, send, run, until, at: (id = 1) => world.creature(id) };
}

describe.each([
  ['without navigation', { addPlugins: ['steering'] }],
  ['with navigation', { addPlugins: SOLID }],
])('%s', (_, plugins) => {
  test('pursuit catches a crossing target sooner than heading for it does', () => {
    const [leading, heading] = [{}, { lookAheadSeconds: 0 }].map((settings) => {
      const { send, until } = scene(
        [
          [0, -30],
          [-20, 0],
        ],
        {
          ...plugins,
          settings: { steering: settings },
          species: {
            verdox: { movement: { speedStat: 7.5, acceleration: 100, turnRate: 100 } },
            voltik: { movement: { acceleration: 100, turnRate: 100 } },
          },
          creatures: [
            { species: 'voltik', x: 0, z: -30 },
            { species: 'verdox', x: 0, z: 0 },
          ],
        },
      );
      send('movement.drive', { x: 1, z: 0 }, 2);
      send('steering.pursue', { target: 2 });
      return until('steering.reached');
    });
    // At speeds 4 and 3, from 30 away, they meet after 30 / √(16 − 9) = 11.3 s, and on a curve of pursuit after 17.1.
    expect(leading).toBeLessThan(11.4);
    expect(heading).toBeGreaterThan(15);
  });

  test('a pursuit goes round a pond, and ends at its target', () => {
    const { send, run, at } = scene(
      [
        [0, -25],
        [0, 20],
      ],
      { ...plugins, terrain: { ponds: [{ x: 0, z: 0, radius: 10 }] } },
    );
    send('movement.drive', { x: 0.1, z: 0.3 }, 2);
    send('steering.pursue', { target: 2 });
    expect(run(25)).toMatchObject([{ type: 'steering.reached', creature: 1, target: 2 }]);
    expect(at()).toMatchObject({
      steering: { order: 'none', target: null },
      movement: { controlled: true, moving: false },
    });
  });

  test('an evader keeps away from a slower pursuer, also at the edge, and rests when it is safe', () => {
    const { world, send, at } = scene(
      [
        [30, 30],
        [22, 22],
      ],
      { ...plugins, terrain: { halfSize: 40 } },
    );
    send('steering.evade', { target: 2 });
    send('steering.pursue', { target: 1 }, 2);
    for (let second = 0; second < 90; second++) {
      world.step(60);
      expect(apart(at(1), at(2))).toBeGreaterThan(5);
    }
    send('steering.stop', {}, 2);
    world.step(900);
    expect(apart(at(1), at(2))).toBeGreaterThanOrEqual(15);
    expect(at().movement.moving).toBe(false);
  });

  test("a follower keeps its place in its leader's frame, and stops when that does", () => {
    const { send, run, at } = scene(
      [
        [-10, -10],
        [0, 0],
      ],
      plugins,
    );
    send('steering.follow', { target: 2, offset: { x: 2, z: -3 } });
    send('movement.drive', { x: 1, z: 0 }, 2);
    run(20);
    // Facing +X, its own +X points along −Z.
    expect(apart(at(1), { x: at(2).x - 3, z: at(2).z - 2 })).toBeLessThan(0.3);
    send('movement.drive', { x: 0, z: 0 }, 2);
    expect(typesOf({ events: run(20) })).toEqual(['steering.reached']);
    expect(at()).toMatchObject({ steering: { order: 'follow' }, movement: { moving: false } });
    send('movement.drive', { x: 1, z: 0 }, 2);
    run(15);
    expect(apart(at(1), { x: at(2).x - 3, z: at(2).z - 2 })).toBeLessThan(0.3);
  });

  test('interpose keeps halfway between two that move', () => {
    const { send, run, at } = scene(
      [
        [20, -20],
        [-10, 0],
        [10, 6],
      ],
      plugins,
    );
    send('steering.interpose', { a: 2, b: 3 });
    send('movement.drive', { x: 0, z: 1 }, 2);
    run(25);
    expect(apart(at(1), { x: (at(2).x + at(3).x) / 2, z: (at(2).z + at(3).z) / 2 })).toBeLessThan(0.5);
  });

  test('a patrol passes its points in turn, round and round', () => {
    const { world, send, at } = scene([[0, 0]], plugins);
    const route = points([0, 10], [10, 10], [10, 0]);
    const passed = [];
    world.on('steering.waypoint', ({ index }) => passed.push([index, apart(at(), route[index]) <= 1.5]));
    send('steering.patrol', { points: route });
    world.step(3600);
    expect(passed.slice(0, 7)).toEqual([0, 1, 2, 0, 1, 2, 0].map((index) => [index, true]));
  });

  test('a patrol that does not loop ends at its last point', () => {
    const { send, run, at } = scene([[0, 0]], plugins);
    send('steering.patrol', { points: points([0, 10], [10, 10]), loop: false });
    expect(run(30).map(({ type, index }) => index ?? type)).toEqual([0, 1, 'steering.reached']);
    expect(apart(at(), { x: 10, z: 10 })).toBeLessThan(1.5);
    expect(at().steering).toMatchObject({ order: 'none', points: [] });
  });

  test('a flock comes to go one way, together but apart', () => {
    const creatures = Array.from({ length: 20 }, (_, n) => ({
      species: 'embrix',
      x: 3 * (n % 5),
      z: 3 * Math.floor(n / 5),
    }));
    const world = createWorld({ ...plugins, creatures });
    world.sendAll(creatures.map((_, n) => ({ type: 'steering.flock', creature: n + 1 })));
    world.step(900);
    const flock = world.creatures();
    const mean = (of) => flock.reduce((sum, each) => sum + of(each), 0) / flock.length;
    expect(
      Math.hypot(
        mean(({ heading }) => Math.sin(heading)),
        mean(({ heading }) => Math.cos(heading)),
      ),
    ).toBeGreaterThan(0.9);
    expect(nearestPair(placesIn(world))).toBeGreaterThan(1);
    const middle = { x: mean(({ x }) => x), z: mean(({ z }) => z) };
    expect(Math.max(...flock.map((each) => apart(each, middle)))).toBeLessThan(15);
  });
});

test('a member of a packed flock heeds only its close neighbours', () => {
  const crowd = Array.from({ length: 49 }, (_, n) => [(n % 7) / 2, Math.floor(n / 7) / 2]);
  const headingBeside = (others) => {
    const creatures = [...crowd, ...others].map(([x, z]) => ({ species: 'embrix', x, z, heading: 0 }));
    const world = createWorld({ plugins: ['movement', 'steering'], creatures });
    world.sendAll(creatures.map((_, n) => ({ type: 'steering.flock', creature: n + 1 })));
    world.step();
    const { targetX, targetZ } = world.creature(1).movement;
    return Math.atan2(targetX, targetZ);
  };
  // A quarter of the radius is 3, and within that it has 34 others.
  expect(headingBeside([[4, 0]])).toBe(headingBeside([]));
  expect(headingBeside([[2.2, 0.2]])).not.toBe(headingBeside([]));
});

describe('among solids', () => {
  const pen = line([-5, 5], [-5, 15], [5, 15], [5, 5], [2, 5]);
  const penned = {
    addPlugins: SOLID,
    terrain: { walls: [{ ...pen, thickness: 0.2 }] },
    things: [barrier(-5, 5, 2, 5)],
  };

  test('nobody is caught through a fence, and a pursuit goes on when the gate opens', () => {
    const { world, send, run, until } = scene(
      [
        [0, 15.7],
        [0, 14.3],
      ],
      penned,
    );
    send('steering.pursue', { target: 2 });
    expect(run(10)).toEqual([]);
    world.send({ type: 'world.updateThing', thing: 1, open: true });
    until('steering.reached', 25);
  });

  test('a patrol leaves out a point that it cannot get to', () => {
    const { send, run } = scene([[0, 0]], penned);
    send('steering.patrol', { points: points([10, 0], [0, 10], [-10, 0]) });
    expect(
      run(40)
        .map(({ index }) => index)
        .slice(0, 4),
    ).toEqual([0, 2, 0, 2]);
  });

  test('a flock in a yard keeps moving', () => {
    const terrain = { walls: [line([-12, -12], [12, -12], [12, 12], [-12, 12], [-12, -12])] };
    const creatures = Array.from({ length: 8 }, (_, n) => ({ species: 'embrix', x: 2 * n - 8, z: 0 }));
    const world = createWorld({ addPlugins: SOLID, terrain, creatures });
    world.sendAll(creatures.map((_, n) => ({ type: 'steering.flock', creature: n + 1 })));
    for (let round = 0; round < 20; round++) {
      const before = placesIn(world);
      world.step(240);
      expect(Math.min(...placesIn(world).map((now, n) => apart(now, before[n])))).toBeGreaterThan(0.5);
    }
  });
});

describe.each([
  ['pursue', { target: 2 }],
  ['evade', { target: 2, distance: 80 }],
  ['follow', { target: 2 }],
  ['interpose', { a: 3, b: 2 }],
  ['patrol', { points: points([0, 60], [0, -60]) }],
  ['flock', {}],
])('%s', (order, args) => {
  const underWay = () => {
    const it = scene([
      [0, 0],
      [0, 60],
      [10, 60],
    ]);
    expect(it.send(`steering.${order}`, args)).toEqual({ ok: true });
    expect(it.at()).toMatchObject({ steering: { order }, movement: { controlled: true } });
    it.run(2);
    return it;
  };

  test.each([
    ['movement.goTo', { x: -9, z: 0 }, true],
    ['movement.drive', { x: 0, z: 0 }, true],
    ['steering.stop', {}, true],
    ['movement.release', {}, false],
  ])('ends on %s', (type, newer, controlled) => {
    const { send, run, at } = underWay();
    expect(send(type, newer)).toEqual({ ok: true });
    expect(run(12)).toEqual([]);
    expect(at()).toMatchObject({ steering: { order: 'none' }, movement: { controlled } });
    if (controlled) expect(at().movement.moving).toBe(false);
    if (type === 'movement.goTo') expect(apart(at(), newer)).toBeLessThan(1.5);
  });

  test('outlasts the end of an older drive', () => {
    const { send, run, at } = underWay();
    expect(send('movement.drive', { x: 0, z: 0, ifDriven: true })).toEqual({ ok: true });
    run(0.5);
    expect(at()).toMatchObject({ steering: { order }, movement: { moving: true } });
  });

  test.each([
    ['sleep', 'sleep.start', { seconds: 2 }, 'sleeping'],
    ['flight', 'flee.scare', { x: 5, z: 0, sprintSeconds: 2, scaredSeconds: 2 }, 'fleeing'],
  ])('gives way to %s, and then resumes', (_, type, interruption, activity) => {
    const { send, run, at } = underWay();
    send(type, interruption);
    run(1);
    expect(at().movement).toMatchObject({ activity, moving: activity === 'fleeing' });
    run(2);
    expect(at()).toMatchObject({ steering: { order }, movement: { activity: 'none', moving: true } });
  });

  test('has the same future after a restore', () => {
    const { world } = underWay();
    const twin = restoreWorld(world.snapshot());
    for (const each of [world, twin]) each.step(600);
    expect(twin.hash()).toBe(world.hash());
  });

  if (order === 'patrol' || order === 'flock') return;
  test('ends in lostTarget when its target goes', () => {
    const { send, run, at } = underWay();
    send('world.remove', {}, 2);
    expect(run(5)).toMatchObject([{ type: 'steering.lostTarget', creature: 1 }]);
    expect(at()).toMatchObject({ steering: { order: 'none' }, movement: { moving: false } });
  });
});

test('a patrol gives way to a fight, and then resumes', () => {
  const { send, run, until, at } = scene(
    [
      [0, 0],
      [2, 0],
    ],
    { addPlugins: ['combat', 'steering'], settings: { combat: { fightSeconds: 1 } } },
  );
  send('steering.patrol', { points: points([0, 20]) });
  send('combat.attack', { opponent: 1 }, 2);
  run(0.5);
  expect(at()).toMatchObject({ z: 0, movement: { activity: 'fighting' } });
  until('steering.reached', 15);
});

test.each([
  [['goTo', 'pursue'], 'pursue'],
  [['pursue', 'goTo'], 'none'],
  [['pursue', 'goTo', 'flock'], 'flock'],
])('of %j, sent by a plugin in one hook, the last holds', (orders, held) => {
  const step = ({ tick, uses }) => {
    for (const order of tick === 1 ? orders : []) {
      if (order === 'goTo') uses.movement.send(order, { creature: 0, x: 9, z: 9 });
      else uses.steering.send(order, { creature: 0, ...(order === 'pursue' && { target: 1 }) });
    }
  };
  const boss = definePlugin({ name: 'boss', uses: { movement, steering } }, { step });
  const { run, at } = scene(
    [
      [0, 0],
      [0, 60],
    ],
    { addPlugins: [steering, boss] },
  );
  run(1);
  expect(at()).toMatchObject({ steering: { order: held }, movement: { moving: true } });
});

test('a creature cannot be its own target, or stop without an order', () => {
  const { send, at } = scene([[0, 0]]);
  expect(send('steering.follow', { target: 1 })).toMatchObject({ ok: false, code: 'same_creature' });
  expect(send('steering.stop')).toMatchObject({ ok: false, code: 'not_active' });
  expect(at().movement.controlled).toBe(false);
});

test.each([[['movement', 'flee', 'steering']], [['movement', ...SOLID]]])('it passes checkPlugin in %j', (plugins) => {
  const terrain = { halfSize: 20, walls: [line([-9, 0], [9, 0])], ponds: [{ x: 5, z: 9, radius: 3 }] };
  const scenario = { plugins, terrain, creatures: [{ species: 'voltik', count: 8 }] };
  checkPlugin(steering, { scenario, ticks: 120, soakTicks: 600 });
});
