import { expect, test } from 'vitest';
import { avoidance, createWorld, movement } from 'wildtick';
import { lone, thrownBy } from '../support/worlds.ts';

/** The push on a walker that cannot leave its spot. */
function pushAt(creature, terrain, { controlled = false, weight = 1 } = {}) {
  const still = { embrix: { movement: { speedStat: 0, turnRate: 0 }, avoidance: { weight } } };
  const { world, me, send } = lone(creature, { plugins: [movement, avoidance], terrain, species: still });
  if (!controlled) send('movement.startActivity', { activity: 'seekingFood' });
  send(controlled ? 'movement.goTo' : 'movement.lead', { x: -50, z: 50 });
  world.step();
  return [me().inputs.pushX, me().inputs.pushZ];
}

const near = (...values) => values.map((value) => expect.closeTo(value, 9));

test.each(['tree', 'rock', 'bush'])('a %s repels within 3 + its radius, with up to 3', (kind) => {
  const terrain = { obstacles: [{ kind, x: 0, z: 0, radius: 2 }] };
  const force = ((5 - 2.5) / 5) * 3;
  expect(pushAt({ x: 1.5, z: -2 }, terrain)).toEqual(near(0.6 * force, -0.8 * force));
  expect(pushAt({ x: 5.01, z: 0 }, terrain)).toEqual([0, 0]);
});

test('a large obstacle reaches beyond 10 units', () => {
  expect(pushAt({ x: 12 }, { obstacles: [{ kind: 'rock', x: 0, z: 0, radius: 12 }] })).toEqual(near((3 / 15) * 3, 0));
});

test('a pond repels within its radius + 4, with up to 5', () => {
  const terrain = { ponds: [{ x: 0, z: 0, radius: 6 }] };
  expect(pushAt({ z: 8 }, terrain)).toEqual(near(0, (2 / 10) * 5));
  expect(pushAt({ z: 10.01 }, terrain)).toEqual([0, 0]);
});

test('pushes add up', () => {
  const obstacles = [
    { kind: 'tree', x: -2, z: 0, radius: 1 },
    { kind: 'bush', x: 0, z: 3, radius: 1 },
  ];
  expect(pushAt({}, { obstacles })).toEqual(near(1.5, -0.75));
});

test("on an obstacle's centre the push is along the heading", () => {
  expect(pushAt({ heading: Math.PI / 2 }, { obstacles: [{ kind: 'tree', x: 0, z: 0, radius: 2 }] })).toEqual(
    near(3, 0),
  );
});

test('the edge pushes inward with 4 × depth / 15 on each axis, unless the creature is controlled', () => {
  expect(pushAt({ x: 83, z: -95 }, {})).toEqual(near(-0.8, 4));
  expect(pushAt({ x: 80, z: -79 }, {})).toEqual([0, 0]);
  expect(pushAt({ x: 83, z: -95 }, {}, { controlled: true })).toEqual([0, 0]);
});

function placeAfterTick(creature, ponds) {
  const { world, me } = lone(creature, { terrain: { ponds } });
  world.step();
  return [me().x, me().z];
}

test('a creature within radius + 1.5 of a pond is put at radius + 2', () => {
  const ponds = [{ x: 0, z: 0, radius: 6 }];
  expect(placeAfterTick({ x: 7.49 }, ponds)).toEqual(near(8, 0));
  expect(placeAfterTick({ x: 7.51 }, ponds)).toEqual([7.51, 0]);
});

test("from a pond's centre the way out is the heading", () => {
  expect(placeAfterTick({ heading: -Math.PI / 2 }, [{ x: 0, z: 0, radius: 6 }])).toEqual(near(-8, 0));
});

test('between overlapping ponds it goes to the nearest dry point of a rim', () => {
  const ponds = [-6, 6].map((x) => ({ x, z: 0, radius: 8 }));
  expect(placeAfterTick({ x: 1, z: 1 }, ponds)).toEqual(near(0, 8));
});

test('where a pond meets the edge it stays inside the world', () => {
  expect(placeAfterTick({ x: 94, z: 1 }, [{ x: 89, z: 0, radius: 8 }])).toEqual(near(95, 8));
});

test('terrain without dry land is refused', () => {
  expect(thrownBy(() => createWorld({ terrain: { ponds: [{ x: 0, z: 0, radius: 200 }] } }))).toMatchObject({
    code: 'invalid_scenario',
    message: expect.stringContaining('no dry land'),
  });
});

test.each([0, 0.5])('a weight of %d scales every push', (weight) => {
  const terrain = { obstacles: [{ kind: 'tree', x: 83, z: -2, radius: 1 }] };
  expect(pushAt({ x: 83, z: 0 }, terrain, { weight })).toEqual(near(-0.8 * weight, 1.5 * weight));
});
