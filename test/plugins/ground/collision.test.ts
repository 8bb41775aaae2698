import { describe, expect, test } from 'vitest';
import { collision, createWorld, definePlugin, movement } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { apart, barrier, box, CHECK, goTo, level, line, nearestPair, placesIn, untilDone } from './support.ts';

const alone = { plugins: ['movement', 'collision'], addPlugins: [] };
/** Its faces are at z = 4.75 and 5.25. */
const fence = line([-40, 5], [40, 5]);
const drive = (world, x, z) => world.send({ type: 'movement.drive', creature: 1, x, z });

test('it passes checkPlugin', () => {
  checkPlugin(collision, CHECK);
});

test('walls are scenery without it', () => {
  const world = level({ walls: [fence] }, [{ x: 0, z: 0, heading: 0 }], { addPlugins: [] });
  drive(world, 0, 1);
  world.step(300);
  expect(world.creature(1).z).toBeGreaterThan(6);
});

describe('a body', () => {
  test.each([
    ['a wall', { walls: [fence] }, 4.25],
    ['water', { walls: [box(-9, 5, 9, 6, { kind: 'water' })] }, 4.5],
    ['a pond', { ponds: [{ x: 0, z: 8, radius: 3 }] }, 4.5],
    ['a tree', { obstacles: [{ kind: 'tree', x: 0, z: 7, radius: 2 }] }, 4.5],
    ['a rock', { obstacles: [{ kind: 'rock', x: 0, z: 6, radius: 1 }] }, 4.5],
    ['the rim of the tiles', { halfSize: 9, tiles: { cell: 5, rows: ['..', '..'] } }, 4.5],
  ])('stops at %s, and then has no speed', (_, terrain, z) => {
    const world = level(terrain, [{ x: 0, z: 0, heading: 0 }], alone);
    drive(world, 0, 1);
    world.step(300);
    expect(world.creature(1)).toMatchObject({
      x: 0,
      z: expect.closeTo(z, 9),
      movement: { speed: expect.closeTo(0, 9) },
    });
  });

  test('walks through a bush', () => {
    const world = level({ obstacles: [{ kind: 'bush', x: 0, z: 3, radius: 1 }] }, [{ x: 0, z: 0, heading: 0 }], alone);
    drive(world, 0, 1);
    world.step(300);
    expect(world.creature(1).z).toBeGreaterThan(6);
  });

  test('slides along a wall with the part of its speed that runs along it, across joints too', () => {
    const jointed = line(...Array.from({ length: 81 }, (_, n) => [n - 40, 5]));
    const world = level({ walls: [jointed] }, [{ x: -20, z: 0 }], alone);
    drive(world, 0.6, 0.8);
    world.step(600);
    const before = world.creature(1);
    world.step(60);
    expect(world.creature(1).x - before.x).toBeCloseTo(3.2 * 0.6, 4);
    expect(world.creature(1).movement.speed).toBeCloseTo(3.2 * 0.6, 4);
  });

  test('is not carried through a wall by a plugin that writes its place', () => {
    const gust = definePlugin({ name: 'gust', uses: { movement } }, { step: ({ z }) => void (z[0] += 30) });
    const world = level({ walls: [fence] }, [{ x: 0, z: 0 }], { plugins: [movement, gust, collision], addPlugins: [] });
    world.step(3);
    expect(world.creature(1).z).toBeCloseTo(4.25);
  });
});

describe('the nearest free ground', () => {
  const terrain = { walls: [box(0, 0, 10, 10), box(10, -10, 20, 10)] };

  test('is where a creature of the scenario starts, a spawn lands and a teleport ends', () => {
    const world = level(terrain, [{ x: 1, z: 4 }], alone);
    world.send({ type: 'world.spawn', species: 'voltik', x: 9.9, z: 0.1 });
    expect(placesIn(world)).toMatchObject([
      { x: -0.5, z: 4 },
      { x: 9.5, z: -0.5 },
    ]);
    world.send({ type: 'world.update', creature: 1, x: 19, z: 0 });
    world.step();
    expect(world.creature(1)).toMatchObject({ x: 20.5, z: 0 });
    world.send({ type: 'collision.teleport', creature: 1, x: 5, z: 9 });
    world.step();
    expect(world.creature(1)).toMatchObject({ x: 5, z: 10.5 });
  });

  test('is where a fork leaves those on whom it builds', () => {
    const world = level({}, [{ x: 1, z: 4 }], alone).fork({ terrain });
    expect(world.creature(1)).toMatchObject({ x: -0.5, z: 4 });
  });

  test('may be lacking, and then a body stays where it is', () => {
    const world = level({ tiles: { rows: ['...'] } }, [{ x: 0, z: 0 }], { settings: { collision: { radius: 2 } } });
    goTo(world, 1, { x: 1, z: 0 });
    expect(untilDone(world, 1, 30).gaveUp).toHaveLength(1);
    expect(world.creature(1)).toMatchObject({ x: 0, z: 0 });
  });
});

describe('a barrier', () => {
  test('stops a body while it is closed', () => {
    const world = level({}, [{ x: 0, z: 0, heading: 0 }], { ...alone, things: [barrier(-5, 5, 5, 5)] });
    drive(world, 0, 1);
    world.step(300);
    expect(world.creature(1).z).toBeCloseTo(4.25);
    world.send({ type: 'world.updateThing', thing: 1, open: true });
    world.step(120);
    expect(world.creature(1).z).toBeGreaterThan(6);
  });

  test('counts at once when it is added or removed', () => {
    const world = level({}, [], alone);
    const isHit = () => world.query({ type: 'collision.raycast', from: { x: 0, z: 0 }, to: { x: 0, z: 9 } }).hit;
    const { ids } = world.send({ type: 'world.addThings', things: [barrier(-5, 5, 5, 5), barrier(20, 0, 30, 0)] });
    expect(isHit()).toBe(true);
    world.send({ type: 'world.removeThing', thing: ids[0] });
    expect(isHit()).toBe(false);
  });

  test('moves aside whoever it closes on, and not through a wall that is nearer', () => {
    const walls = [{ ...line([-9, -0.6], [9, -0.6]), thickness: 0 }];
    const world = level({ walls }, [{ x: 0, z: 0 }], alone);
    world.send({ type: 'world.addThings', things: [barrier(-5, 0.6, 5, 0.6, { thickness: 2 })] });
    world.step();
    expect(world.creature(1)).toMatchObject({ x: 0, z: expect.closeTo(2.1) });
  });
});

describe('bodies', () => {
  test('that come to one spot are spread in a tick, on its side of the walls', () => {
    const world = level({ walls: [fence] }, [{ x: 0, z: 4, count: 200 }], alone);
    world.step();
    expect(nearestPair(placesIn(world))).toBeGreaterThanOrEqual(0.8);
    expect(Math.max(...placesIn(world).map(({ z }) => z))).toBeLessThanOrEqual(4.25 + 1e-9);
  });

  test('stay on one spot without `separate`', () => {
    const world = level({}, [{ x: 1, z: 2, count: 2 }], { ...alone, settings: { collision: { separate: false } } });
    world.step(10);
    expect(nearestPair(placesIn(world))).toBe(0);
  });

  test('for which a room is too small stay in it, and spread once its door opens', () => {
    const room = line([1, 1], [1, -1], [-1, -1], [-1, 1]);
    const world = level({ walls: [room] }, [{ x: 0, z: 0, count: 10 }], { ...alone, things: [barrier(-1, 1, 1, 1)] });
    world.step(60);
    expect(Math.max(...placesIn(world).map((place) => apart(place, { x: 0, z: 0 })))).toBeLessThan(0.5);
    world.send({ type: 'world.removeThing', thing: 1 });
    world.step(10);
    expect(nearestPair(placesIn(world))).toBeGreaterThanOrEqual(0.8);
  });

  test('of unlike size that meet head on pass each other, overlapping by at most a fifth', () => {
    const places = [
      { x: 0, z: -9, heading: 0 },
      { species: 'voltik', x: 0, z: 9, heading: Math.PI },
    ];
    const world = level({}, places, { ...alone, species: { voltik: { collision: { radius: 2 } } } });
    goTo(world, 1, { x: 0, z: 15 });
    goTo(world, 2, { x: 0, z: -15 });
    const { arrived } = untilDone(world, 2, 40, () =>
      expect(nearestPair(placesIn(world))).toBeGreaterThanOrEqual(0.8 * 2.5),
    );
    expect(arrived).toHaveLength(2);
  });
});

describe('raycast', () => {
  const world = createWorld({
    addPlugins: ['collision'],
    terrain: {
      walls: [box(-9, 2, 9, 3, { kind: 'water' }), { ...line([-9, 5], [9, 5]), thickness: 2, height: 1 }],
      obstacles: [{ kind: 'tree', x: 0, z: 9, radius: 1 }],
    },
  });
  const cast = (more) => world.query({ type: 'collision.raycast', from: { x: 0, z: 0 }, to: { x: 0, z: 10 }, ...more });

  test.each([
    ['crosses water to a wall', {}, 'wall', 4],
    ['clears a low wall, but not a tree', { fromHeight: 1.5 }, 'tree', 8],
    ['comes down on top of a wall', { fromHeight: 2, toHeight: 0 }, 'wall', 5],
    ['rises over a wall', { fromHeight: 0, toHeight: 3 }, 'tree', 8],
    ['sweeps a body up to the water', { radius: 0.5 }, 'water', 1.5],
  ])('%s', (_, more, kind, distance) => {
    expect(cast(more)).toEqual({ ok: true, hit: true, kind, distance, x: 0, z: distance, normalX: 0, normalZ: -1 });
  });

  test('gets to its end above all', () => {
    expect(cast({ fromHeight: 3 })).toEqual({ ok: true, hit: false, distance: 10, x: 0, z: 10 });
  });
});
