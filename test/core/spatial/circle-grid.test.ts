import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, definePlugin, field, type Circle, type Terrain } from 'wildtick';

function terrainOf(halfSize: number): Terrain {
  let found: Terrain | undefined;
  const spy = definePlugin({ name: 'spy' }, { prepare: ({ terrain }) => void (found = terrain) });
  createWorld({ plugins: [spy], terrain: { halfSize } });
  return found!;
}

/** Quarters are exact, so points land on rims and cell borders. Some lie in a crowd, and some far outside the world. */
const coordinate = fc
  .oneof(fc.integer({ min: -400, max: 400 }), fc.integer({ min: -12, max: 12 }), fc.integer({ min: -4000, max: 4000 }))
  .map((quarters) => quarters / 4);
const radius = fc
  .oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 2000 }))
  .map((quarters) => quarters / 4);
const circles = fc.array(fc.record({ x: coordinate, z: coordinate, radius }), { maxLength: 12 });
const points = fc.array(fc.record({ x: coordinate, z: coordinate }), { maxLength: 150, size: 'max' });
const terrains = fc.constantFrom(...[20, 95, 1000].map(terrainOf));

type Point = Omit<Circle, 'radius'>;

const rowsOf = (list: readonly Point[]) => ({
  count: list.length,
  x: Float64Array.from(list, ({ x }) => x),
  z: Float64Array.from(list, ({ z }) => z),
});
const holds = (circle: Circle, { x, z }: Point) => (x - circle.x) ** 2 + (z - circle.z) ** 2 < circle.radius ** 2;

function pairsOf(terrain: Terrain, circles: Circle[], points: Point[], chosen: number[]) {
  return Array.from(terrain.grid(circles).pairs(rowsOf(points), Int32Array.from(chosen)), (batch) =>
    Array.from({ length: batch.count }, (_, n) => [batch.slots[n]!, batch.circles[n]!] as const),
  );
}

test('covered lists exactly the points that are inside a circle, in order', () => {
  const property = fc.property(terrains, circles, points, (terrain, circles, points) => {
    const expected = points.flatMap((point, slot) => (circles.some((circle) => holds(circle, point)) ? [slot] : []));
    expect([...terrain.grid(circles).covered(rowsOf(points))]).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('pairs has each circle that holds a chosen point once, in order, and no other point', () => {
  const property = fc.property(terrains, circles, points, (terrain, circles, points) => {
    const chosen = points.map((_, slot) => slot).filter((slot) => slot % 3 !== 0);
    const found = pairsOf(terrain, circles, points, chosen).flat();
    const isTrue = ([slot, n]: readonly [number, number]) => holds(circles[n]!, points[slot]!);
    const possible = chosen.flatMap((slot) => circles.map((_, n) => [slot, n] as const));
    expect(found.filter(isTrue)).toEqual(possible.filter(isTrue));
    expect(found.filter(([slot]) => slot % 3 === 0)).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('a crowd under a pile of circles gets all of its pairs, in batches that do not grow with the crowd', () => {
  const pile = Array.from({ length: 70 }, () => ({ x: 0, z: 0, radius: 5 }));
  const crowd = Array.from({ length: 200 }, () => ({ x: 1, z: 1 }));
  const batches = pairsOf(terrainOf(95), pile, crowd, [...crowd.keys()]);
  expect(batches.flat()).toEqual(crowd.flatMap((_, slot) => pile.map((_, n) => [slot, n])));
  expect(Math.max(...batches.map(({ length }) => length))).toBeLessThan(1000);
});

test('where tells all 256 codes apart, at every place in a long column', () => {
  const labels = Array.from({ length: 256 }, (_, code) => `code${code}`);
  const codes = fc.sample(fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 127, 128, 255)), { seed: 3, numRuns: 2000 });
  codes.fill(0, 100, 300).fill(1, 500, 700);
  let found: number[][] = [];
  const spy = definePlugin(
    { name: 'spy', fields: { mark: field.choice(labels) } },
    {
      step({ fields: { mark }, where }) {
        mark.set(codes);
        found = labels.map((_, code) => [...where(mark, code)]);
      },
    },
  );
  createWorld({ plugins: [spy], creatures: [{ species: 'embrix', count: codes.length }] }).step();
  expect(found).toEqual(labels.map((_, code) => codes.flatMap((value, slot) => (value === code ? [slot] : []))));
});
