import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld, perception } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { apart, barrier, box, line } from './ground/support.ts';

/** Everybody faces +Z, and cannot walk. */
function scene(places, terrain = {}, scenario = {}) {
  return createWorld({
    addPlugins: ['collision', 'perception'],
    terrain,
    species: { embrix: { movement: { speedStat: 0, turnRate: 0 } } },
    creatures: places.map(([x, z, more]) => ({ species: 'embrix', x, z, heading: 0, ...more })),
    ...scenario,
  });
}
const seen = (world, creature = 1) => world.query({ type: 'perception.sees', creature }).creatures;
const low = (base) => ({ stance: { base } });
const wall = (z, height) => ({ ...line([-9, z], [9, z]), thickness: 0.2, height });

describe('sight', () => {
  test('reaches 20 units, and a quarter turn to each side', () => {
    expect(
      seen(
        scene([
          [0, 0],
          [0, 20],
          [3, 20],
          [5, 0],
          [-5, -0.1],
          [0, -3],
        ]),
      ),
    ).toEqual([2, 4]);
  });

  test('with a full circle reaches behind', () => {
    expect(
      seen(
        scene(
          [
            [0, 0],
            [0, -3],
          ],
          {},
          { settings: { perception: { fieldOfView: 2 * Math.PI } } },
        ),
      ),
    ).toEqual([2]);
  });

  // Eyes are at 1.6, 0.75 and 0.25, and tops at 1.8, 1 and 0.4. Halfway, the line is at their mean.
  test.each([
    ['standing', 'standing', 1.7],
    ['standing', 'crouching', 1.3],
    ['standing', 'prone', 1],
    ['crouching', 'standing', 1.275],
    ['crouching', 'crouching', 0.875],
    ['crouching', 'prone', 0.575],
    ['prone', 'standing', 1.025],
    ['prone', 'crouching', 0.625],
    ['prone', 'prone', 0.325],
  ])('one that is %s sees one that is %s over a wall halfway of up to %d', (watcher, other, height) => {
    const over = (height) =>
      seen(
        scene(
          [
            [0, 0, low(watcher)],
            [0, 10, low(other)],
          ],
          { walls: [wall(5, height)] },
        ),
      );
    expect([over(height - 0.02), over(height + 0.02)]).toEqual([[2], []]);
  });

  test.each([
    ['a tree', { obstacles: [{ kind: 'tree', x: 0, z: 5, radius: 1 }] }, []],
    ['a big rock', { obstacles: [{ kind: 'rock', x: 0, z: 5, radius: 2 }] }, []],
    ['a small rock', { obstacles: [{ kind: 'rock', x: 0, z: 5, radius: 0.7 }] }, [2]],
    ['a bush', { obstacles: [{ kind: 'bush', x: 0, z: 5, radius: 1 }] }, [2]],
    ['water', { walls: [box(-5, 4, 5, 6, { kind: 'water' })] }, [2]],
  ])('past %s', (_, terrain, expected) => {
    expect(
      seen(
        scene(
          [
            [0, 0],
            [0, 10],
          ],
          terrain,
        ),
      ),
    ).toEqual(expected);
  });

  test('is the same through a thick wood as along single rays', () => {
    const world = createWorld({
      plugins: ['movement', 'collision', 'perception'],
      terrain: { halfSize: 60, scatter: { tree: 120 } },
      settings: { perception: { range: 200, fieldOfView: 6.3 } },
      creatures: [{ species: 'voltik', count: 20 }],
    });
    const all = world.creatures();
    const isClear = (a, b) =>
      !world.query({
        type: 'collision.raycast',
        from: { x: a.x, z: a.z },
        to: { x: b.x, z: b.z },
        fromHeight: 1.6,
        toHeight: 1.8,
      }).hit;
    const expected = all.map((a) => all.filter((b) => b !== a && isClear(a, b)).map(({ id }) => id));
    expect(all.map(({ id }) => seen(world, id))).toEqual(expected);
    expect(expected.flat().length).toBeGreaterThan(10);
    expect(expected.flat().length).toBeLessThan(300);
  });

  test('passes a barrier only while it is open', () => {
    const world = scene(
      [
        [0, 0],
        [0, 10],
      ],
      {},
      { things: [barrier(-2, 5, 2, 5)] },
    );
    expect(seen(world)).toEqual([]);
    world.send({ type: 'world.updateThing', thing: 1, open: true });
    expect(seen(world)).toEqual([2]);
  });

  test('needs no other plugin, and walls are then scenery', () => {
    const alone = { plugins: [perception], addPlugins: [], species: {} };
    expect(
      seen(
        scene(
          [
            [0, 0],
            [0, 10],
          ],
          { walls: [wall(5, 3)] },
          alone,
        ),
      ),
    ).toEqual([2]);
  });

  test('a sleeper has none', () => {
    const world = scene([
      [0, 0],
      [0, 10],
    ]);
    world.send({ type: 'sleep.start', creature: 1 });
    expect(seen(world)).toEqual([]);
    expect(world.query({ type: 'perception.rays', creature: 1, count: 1 }).hits).toEqual(['none']);
  });

  test('agrees with a march along the line, on random levels', () => {
    const [EYES, TOPS] = [
      { standing: 1.6, crouching: 0.75, prone: 0.25 },
      { standing: 1.8, crouching: 1, prone: 0.4 },
    ];
    const number = (min, max) =>
      fc.integer({ min: Math.round(min * 100), max: Math.round(max * 100) }).map((n) => n / 100);
    const place = { x: number(-12, 12), z: number(-12, 12) };
    const some = (record, minLength, maxLength) => fc.array(fc.record(record), { minLength, maxLength });
    const level = fc.record({
      blocks: some({ ...place, width: number(0.3, 6), depth: number(0.3, 2), height: number(0.2, 2.2) }, 2, 8),
      obstacles: some({ ...place, kind: fc.constantFrom('tree', 'rock', 'bush'), radius: number(0.3, 1.5) }, 0, 6),
      bodies: some({ ...place, heading: number(-3, 3), base: fc.constantFrom(...Object.keys(EYES)) }, 8, 8),
      sight: fc.record({ range: number(10, 30), fieldOfView: number(1, 6.28) }),
    });
    const tally = { true: 0, false: 0, undefined: 0 };

    /** Undefined where the line comes too near to a solid for a march to tell. */
    const isClear = ({ blocks, obstacles }, a, b) => {
      let depth = -Infinity;
      for (let n = 0; n <= 1000; n++) {
        const along = (from, to) => from + ((to - from) * n) / 1000;
        const [x, z, y] = [along(a.x, b.x), along(a.z, b.z), along(EYES[a.stance.base], TOPS[b.stance.base])];
        for (const it of blocks)
          depth = Math.max(
            depth,
            Math.min(x - it.x, it.x + it.width - x, z - it.z, it.z + it.depth - z, it.height - y),
          );
        for (const it of obstacles) {
          const height = { tree: 3, rock: 1.25, bush: 0 }[it.kind] * it.radius;
          depth = Math.max(depth, Math.min(it.radius - Math.sqrt((x - it.x) ** 2 + (z - it.z) ** 2), height - y));
        }
      }
      return depth > 0 ? false : depth < -0.03 || undefined;
    };

    fc.assert(
      fc.property(level, (level) => {
        const { blocks, obstacles, bodies, sight } = level;
        const walls = blocks.map(({ x, z, width, depth, height }) => box(x, z, x + width, z + depth, { height }));
        const places = bodies.map(({ x, z, heading, base }) => [x, z, { heading, ...low(base) }]);
        const world = scene(places, { walls, obstacles }, { settings: { perception: sight } });
        const creatures = world.creatures();
        for (const a of creatures) {
          const ids = seen(world, a.id);
          for (const b of creatures.filter((b) => b !== a)) {
            const angle = Math.acos(Math.cos(Math.atan2(b.x - a.x, b.z - a.z) - a.heading));
            const isInView = apart(a, b) <= sight.range && angle <= sight.fieldOfView / 2;
            const expected = isInView && isClear(level, a, b);
            if (isInView) tally[expected]++;
            if (expected !== undefined) expect(ids.includes(b.id)).toBe(expected);
          }
        }
      }),
      { seed: 18, numRuns: 50, unbiased: true, endOnFailure: true },
    );
    expect(Math.min(tally.true, tally.false)).toBeGreaterThan(5 * tally.undefined);
  });
});

describe('a watcher', () => {
  const watching = { perception: { watching: true } };
  const events = (world, ticks = 1) => world.step(ticks).events.filter(({ type }) => type.startsWith('perception.'));
  const memory = (world) => world.creature(1).perception.memory;
  const crouch = (world) => world.send({ type: 'stance.key', creature: 2, key: 'crouch', action: 'tap' });
  const behindWall = () =>
    scene(
      [
        [0, 0, watching],
        [1, 10, { heading: 3 }],
      ],
      { walls: [wall(9, 1.2)] },
    );

  test('spots another once, loses it when it ducks, and spots it again when it rises', () => {
    const world = behindWall();
    expect(events(world, 30)).toEqual([{ type: 'perception.spotted', tick: 1, creature: 1, other: 2 }]);
    crouch(world);
    expect(events(world, 30)).toMatchObject([{ type: 'perception.lost', creature: 1, other: 2, x: 1, z: 10 }]);
    crouch(world);
    expect(events(world, 30)).toMatchObject([{ type: 'perception.spotted', creature: 1, other: 2 }]);
  });

  test('remembers for 10 s where it last saw another', () => {
    const world = behindWall();
    world.step(5);
    expect(memory(world)).toEqual([{ id: 2, visible: true, x: 1, z: 10, tick: 5 }]);
    world.send({ type: 'world.update', creature: 2, x: 0, z: -5 });
    world.step(600);
    expect(memory(world)).toEqual([{ id: 2, visible: false, x: 1, z: 10, tick: 5 }]);
    world.step();
    expect(memory(world)).toEqual([]);
  });

  test('shares no memory with a fork, or with what was read of it', () => {
    const world = behindWall();
    world.step();
    const [read, fork] = [memory(world), world.fork()];
    world.step();
    expect([read, memory(fork), memory(world)].map(([{ tick }]) => tick)).toEqual([1, 1, 2]);
  });

  test('loses one that is removed', () => {
    const world = behindWall();
    world.step();
    world.send({ type: 'world.remove', creature: 2 });
    expect(events(world, 5)).toMatchObject([{ type: 'perception.lost', creature: 1, other: 2, x: 1, z: 10 }]);
  });

  test('forgets all when it stops watching', () => {
    const world = behindWall();
    world.step();
    world.send({ type: 'world.update', creature: 1, perception: { watching: false } });
    expect(events(world)).toEqual([]);
    expect(memory(world)).toEqual([]);
  });

  test('keeps the nearest in mind when it sees too many', () => {
    const world = scene(
      [
        [0, 0, watching],
        [0, 9],
        [0, 3],
        [0, 12],
        [0, 6],
      ],
      {},
      { settings: { perception: { memorySize: 2 } } },
    );
    world.step();
    expect(memory(world).map(({ id }) => id)).toEqual([3, 5]);
  });

  test('in a moving crowd, has in sight the nearest of those that it sees', () => {
    const world = createWorld({
      plugins: ['movement', 'collision', 'perception'],
      terrain: { halfSize: 12, walls: [wall(3, 3)] },
      settings: { perception: { memorySize: 5 } },
      creatures: [{ species: 'voltik', count: 60, ...watching }],
    });
    for (let round = 0; round < 8; round++) {
      world.step(37);
      const all = world.creatures();
      for (const watcher of all) {
        const byDistance = seen(world, watcher.id).sort(
          (a, b) => apart(all[a - 1], watcher) - apart(all[b - 1], watcher),
        );
        const inSight = watcher.perception.memory.filter(({ visible }) => visible).map(({ id }) => id);
        expect(new Set(inSight)).toEqual(new Set(byDistance.slice(0, 5)));
      }
    }
  });
});

describe('rays', () => {
  const near = (...values) => values.map((value) => expect.closeTo(value, 6));
  const allRound = { settings: { perception: { fieldOfView: 2 * Math.PI } } };

  test('give the distance and the kind of the first hit, by rising heading', () => {
    // Four rays leave at −135°, −45°, 45° and 135° from a heading of 135°: along +Z, +X, −Z and −X.
    const terrain = { halfSize: 15, walls: [wall(5, 0.3)], obstacles: [{ kind: 'tree', x: 8, z: 0, radius: 2 }] };
    const world = scene(
      [
        [0, 0, { heading: 0.75 * Math.PI }],
        [0, -4],
        [0, 8],
      ],
      terrain,
      allRound,
    );
    const rays = (range) => world.query({ type: 'perception.rays', creature: 1, count: 4, range });
    expect(rays(20)).toEqual({
      ok: true,
      distances: near(4.9, 6, 3.5, 15),
      hits: ['wall', 'tree', 'creature', 'edge'],
    });
    expect(rays(3.6)).toEqual({
      ok: true,
      distances: near(3.6, 3.6, 3.5, 3.6),
      hits: ['none', 'none', 'creature', 'none'],
    });
  });

  test('follow a creature that is moved between two queries', () => {
    const world = scene([
      [0, 0],
      [0, 60],
    ]);
    const ahead = () => world.query({ type: 'perception.rays', creature: 1, count: 1 }).distances;
    expect([ahead(), ahead()]).toEqual([[20], [20]]);
    world.send({ type: 'world.update', creature: 2, z: 5 });
    expect(ahead()).toEqual(near(4.5));
  });

  test('stop at water', () => {
    const world = scene([[0, 0]], { walls: [box(-5, 4, 5, 6, { kind: 'water' })] });
    expect(world.query({ type: 'perception.rays', creature: 1, count: 1 })).toMatchObject({
      distances: near(4),
      hits: ['water'],
    });
  });
});

test('it passes checkPlugin, with everybody watching', () => {
  const creatures = [{ species: 'voltik', count: 8, perception: { watching: true } }];
  const terrain = { halfSize: 20, walls: [wall(0, 1.2)], scatter: { tree: 3 } };
  checkPlugin(perception, { scenario: { terrain, creatures }, ticks: 120, soakTicks: 600 });
});
