import { describe, expect, test } from 'vitest';
import { navigation } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { apart, barrier, box, CHECK, goTo, level, line, nearestPair, placesIn, points, untilDone } from './support.ts';

const ORIGIN = { x: 0, z: 0 };
/** Across the world along z = 5, with a gate from x = 10 to 14. */
const fence = [line([-40, 5], [10, 5]), line([14, 5], [40, 5])];
const gate = (open) => barrier(10, 5, 14, 5, { open });
const small = { settings: { collision: { radius: 0.4 } } };
const path = (world, from, to, radius) => world.query({ type: 'navigation.path', from, to, radius });
const routeOf = (world, creature = 1) => world.query({ type: 'navigation.route', creature });

test('it passes checkPlugin', () => {
  checkPlugin(navigation, CHECK);
});

describe('the query path', () => {
  test('is a straight line in the open', () => {
    expect(path(level({}), ORIGIN, { x: 3, z: 4 })).toEqual({ ok: true, points: points([0, 0], [3, 4]), length: 5 });
  });

  test('round a tree is two tangents and the arc between them, to within 1%', () => {
    const world = level({ obstacles: [{ kind: 'tree', x: 0, z: 0, radius: 4.5 }] });
    const shortest = 2 * Math.sqrt(10 * 10 - 5 * 5) + (5 * Math.PI) / 3;
    const { length } = path(world, { x: -10, z: 0 }, { x: 10, z: 0 }, 0.5);
    expect(length / shortest).toBeGreaterThanOrEqual(1);
    expect(length / shortest).toBeLessThan(1.01);
  });

  test('takes a gap that the body fits through, and no other', () => {
    const world = level({ walls: fence });
    expect(path(world, ORIGIN, { x: 0, z: 20 }, 1.6).ok).toBe(true);
    expect(path(world, ORIGIN, { x: 0, z: 20 }, 1.8)).toMatchObject({ ok: false, code: 'unreachable' });
  });

  test('does not slip between tiles that touch at a corner, however thin the body', () => {
    const world = level({ tiles: { rows: ['.#', '#.'] } });
    expect(path(world, { x: -0.5, z: -0.5 }, { x: 0.5, z: 0.5 }, 0.01).ok).toBe(false);
  });

  test("keeps avoidance's pondMargin, and hugs the shore without that plugin", () => {
    const nearest = (more) => {
      const world = level({ ponds: [{ ...ORIGIN, radius: 5 }] }, [], more);
      return Math.min(...path(world, { x: -20, z: 0 }, { x: 20, z: 0 }).points.map((point) => apart(point, ORIGIN)));
    };
    expect(nearest()).toBeGreaterThan(6.5);
    expect(nearest({ plugins: ['movement'] })).toBeLessThan(5.6);
  });

  test('tells a goal that is shut in from one whose door is open, however often it is asked in a forest', () => {
    const hut = line([4, 4], [4, -4], [-4, -4], [-4, 4]);
    const trees = Array.from({ length: 400 }, (_, n) => ({
      kind: 'tree',
      x: 7 * (n % 20) - 66,
      z: 7 * Math.floor(n / 20) - 66,
      radius: 1,
    }));
    const world = level(
      { halfSize: 70, walls: [hut], obstacles: trees.filter((tree) => apart(tree, ORIGIN) > 9) },
      [],
      { things: [barrier(-4, 4, 4, 4)] },
    );
    const answers = () => [
      path(world, { x: -69, z: -60 }, ORIGIN).ok,
      path(world, ORIGIN, { x: 69, z: -60 }).ok,
      path(world, { x: -69, z: -60 }, { x: 69, z: 60 }).ok,
    ];
    for (const open of [false, true, false]) {
      world.send({ type: 'world.updateThing', thing: 1, open });
      expect([answers(), answers()]).toEqual(Array(2).fill([open, open, true]));
    }
  });
});

test('among thousands of trees, a river cuts the world in two until it has a bridge', () => {
  const banks = [box(-2, -200, 2, -10, { kind: 'water' }), box(-2, -5, 2, 200, { kind: 'water' })];
  const trees = Array.from({ length: 1600 }, (_, n) => ({
    kind: 'tree',
    x: 10 * (n % 40) - 195,
    z: 10 * Math.floor(n / 40) - 195,
    radius: 1,
  }));
  const world = level({ halfSize: 200, walls: banks, obstacles: trees }, [], { things: [barrier(0, -10, 0, -5)] });
  const [from, to] = points([-150, -50], [150, 40]);
  expect(path(world, from, to).ok).toBe(false);
  world.send({ type: 'world.updateThing', thing: 1, open: true });
  // The straight line passes the bridge.
  expect(path(world, from, to).length).toBeLessThan(1.02 * apart(from, to));
});

describe('a goTo', () => {
  const cup = line([-6, 0], [-6, 8], [6, 8], [6, 0]);
  const grove = points([-1.7, 10], [1.7, 10]).map((at) => ({ kind: 'tree', ...at, radius: 1 }));

  test.each([
    ['a gate in a fence', { walls: fence }],
    ['a bridge', { walls: [box(-40, 4, -20, 9, { kind: 'water' }), box(-17, 4, 40, 9, { kind: 'water' })] }],
    ['the mouth of a cup', { walls: [cup] }],
    ['the shore of a pond', { ponds: [{ x: 0, z: 10, radius: 6 }] }],
    ['two trees that push it back', { obstacles: grove, walls: [line([-40, 10], [-2, 10]), line([2, 10], [40, 10])] }],
  ])('arrives by way of %s, and is never stuck', (_, terrain) => {
    const world = level(terrain, [ORIGIN]);
    goTo(world, 1, { x: 0, z: 22 });
    expect(untilDone(world, 1, 60)).toMatchObject({ arrived: [{ creature: 1 }], stuck: [] });
    expect(apart(world.creature(1), { x: 0, z: 22 })).toBeLessThan(0.5);
  });

  // Movement would move this goal, 2 from the water, out to 4: across the fence, which is at 3.
  test.each([
    ['reaches it from the same side', 7, { arrived: [{ creature: 1 }] }],
    ['gives it up from the other side', 9.5, { gaveUp: [{ reason: 'unreachable' }] }],
  ])('with a goal between a pond and a fence, %s', (_, z, outcome) => {
    const terrain = { ponds: [{ ...ORIGIN, radius: 5 }], walls: [line([-40, 8], [40, 8])] };
    const world = level(terrain, [{ x: -15, z }]);
    goTo(world, 1, { x: 0, z: 7 });
    world.send({ type: 'world.update', creature: 1, hp: 1 });
    expect(untilDone(world, 1, 60)).toMatchObject(outcome);
  });

  test.each([0.4, 0.5])('winds through doors and passages one tile wide at radius %f', (radius) => {
    const rows = ['.....#...', '####.#.#.', '.....#.#.', '.#####.#.', '.......#.'];
    const world = level({ tiles: { x: 0, z: 0, rows } }, [{ x: 0.5, z: 0.5 }], { settings: { collision: { radius } } });
    goTo(world, 1, { x: 8.5, z: 4.5 });
    expect(untilDone(world, 1, 60)).toMatchObject({ arrived: [{ creature: 1 }], stuck: [] });
    expect(apart(world.creature(1), { x: 8.5, z: 4.5 })).toBeLessThan(0.5);
  });

  test('does not arrive across a wall from its goal', () => {
    const world = level({ walls: [{ ...line([-9, 0.6], [9, 0.6]), thickness: 0 }] }, [ORIGIN]);
    goTo(world, 1, { x: 0, z: 1.2 });
    expect(untilDone(world, 1, 60).arrived).toHaveLength(1);
    expect(world.creature(1).z).toBeGreaterThan(1);
  });

  test('into a solid ends at the nearest free point', () => {
    const world = level({ walls: [box(-9, 5, 9, 15)] }, [ORIGIN]);
    goTo(world, 1, { x: 2, z: 13 });
    expect(untilDone(world, 1, 60).arrived).toHaveLength(1);
    expect(apart(world.creature(1), { x: 2, z: 15.5 })).toBeLessThan(0.5);
  });

  test('is given up when the only gate closes, and takes a gate that opens', () => {
    const world = level({ walls: fence }, [ORIGIN], { things: [gate(true)] });
    goTo(world, 1, { x: 0, z: 20 });
    world.step(60);
    world.send({ type: 'world.updateThing', thing: 1, open: false });
    expect(world.step().events).toContainEqual(
      expect.objectContaining({ type: 'movement.gaveUp', reason: 'unreachable' }),
    );

    const other = level({ walls: fence }, [{ x: 12, z: 0 }], { things: [barrier(-9, 10, 30, 10)] });
    goTo(other, 1, { x: 12, z: 20 });
    other.step();
    expect(routeOf(other).length).toBeGreaterThan(40);
    other.send({ type: 'world.removeThing', thing: 1 });
    other.step();
    expect(routeOf(other).length).toBeCloseTo(20, 1);
  });

  test('shows its route while it lasts', () => {
    const world = level({ walls: fence }, [ORIGIN]);
    goTo(world, 1, { x: 0, z: 20 });
    world.step();
    expect(routeOf(world).length).toBeCloseTo(path(world, ORIGIN, { x: 0, z: 20 }).length, 2);
    untilDone(world, 1, 60);
    expect(routeOf(world)).toEqual({ ok: true, points: [], length: 0 });
  });

  test('is not what a drive becomes: that goes where it is steered', () => {
    const world = level({ walls: fence }, [{ ...ORIGIN, heading: 0 }]);
    world.send({ type: 'movement.drive', creature: 1, x: 0, z: 1 });
    world.step(300);
    expect(world.creature(1)).toMatchObject({ x: 0, z: expect.closeTo(4.25) });
  });
});

describe('a crowd', () => {
  const sendAll = (world, goalOf) => placesIn(world).forEach((place) => goTo(world, place.id, goalOf(place)));

  test('sent through a gate to one spot arrives round it, with nobody stuck or crushed', () => {
    const world = level({ walls: fence }, [{ x: 0, z: -10, count: 50 }]);
    world.step();
    sendAll(world, () => ({ x: 0, z: 20 }));
    const events = untilDone(world, 50, 90, () => expect(nearestPair(placesIn(world))).toBeGreaterThanOrEqual(0.8));
    expect([events.arrived.length, events.stuck]).toEqual([50, []]);
    // Fifty bodies cover a circle of radius 3.5.
    expect(Math.max(...placesIn(world).map((place) => apart(place, { x: 0, z: 20 })))).toBeLessThan(6);
  });

  test('that meets another in a passage for one gets through', () => {
    const rows = Array.from(
      { length: 9 },
      (_, row) => '.'.repeat(9) + (row === 4 ? '.' : '#').repeat(5) + '.'.repeat(9),
    );
    const places = [-3, -1, 1, 3].flatMap((z) => points([-8, z], [8, z], [-6, z], [6, z]));
    const world = level({ tiles: { rows } }, places, small);
    sendAll(world, ({ x, z }) => ({ x: -x, z }));
    expect(untilDone(world, 16, 120).arrived).toHaveLength(16);
  });

  test('shoves one that stands in the bend of a passage out ahead of it', () => {
    const rows = ['.....###', '####.###', '####.###', '........', '........', '........'];
    const world = level({ tiles: { x: 0, z: 0, rows } }, points([0.5, 0.5], [4.6, 0.4]), small);
    world.send({ type: 'movement.drive', creature: 2, x: 0, z: 0 });
    goTo(world, 1, { x: 0.5, z: 5.5 });
    expect(untilDone(world, 1, 60).arrived).toMatchObject([{ creature: 1 }]);
  });

  test('gets its paths over several ticks, each in turn', () => {
    const world = level({ walls: fence }, [{ x: 0, z: -10, count: 20 }], {
      settings: { navigation: { searchBudget: 1 } },
    });
    sendAll(world, () => ({ x: -20, z: 20 }));
    for (let tick = 1; tick <= 20; tick++) {
      world.step();
      expect(placesIn(world).filter(({ id }) => routeOf(world, id).length > 0)).toHaveLength(tick);
    }
  });
});

test('a wanderer in a pen is never stuck, and picks no place outside it', () => {
  const world = level({ walls: [line([-4, -4], [4, -4], [4, 4], [-4, 4], [-4, -4])] }, [{ ...ORIGIN, count: 3 }]);
  const { arrived, stuck } = untilDone(world, Infinity, 120, () => {
    for (const { movement } of world.creatures())
      expect(Math.max(Math.abs(movement.targetX), Math.abs(movement.targetZ))).toBeLessThanOrEqual(3.25 + 1e-6);
  });
  expect(stuck).toEqual([]);
  expect(arrived.length).toBeGreaterThan(20);
});

test.each([
  ['walls', { walls: [line([-4, -2], [-4, 5], [4, 5], [4, -2])] }],
  [
    'a cliff',
    {
      walls: [
        { points: points([-40, -2], [-4, -2], [-4, 5], [4, 5], [4, -2], [40, -2], [40, 40], [-40, 40]), filled: true },
      ],
    },
  ],
  ['ponds', { ponds: points([-6.5, 2], [-3.5, 7], [3.5, 7], [6.5, 2]).map((at) => ({ ...at, radius: 3 })) }],
])('one that flees into a bay of %s finds its way out', (_, terrain) => {
  const world = level(terrain, [{ x: 0, z: 1, heading: 0 }]);
  const threat = { x: 0, z: -3 };
  world.send({ type: 'flee.scare', creature: 1, ...threat });
  world.step(10 * 60);
  expect(apart(world.creature(1), threat)).toBeGreaterThan(12);
});
