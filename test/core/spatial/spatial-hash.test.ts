import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, definePlugin, type Context } from 'wildtick';

interface Point {
  readonly x: number;
  readonly z: number;
}

const FAR = 20_000;

/** What `look` returns in the turn of a plugin, among creatures at these points. */
function among<T>(points: readonly Point[], look: (context: Pick<Context, 'near' | 'x'>) => T): T {
  let result: T | undefined;
  const spy = definePlugin({ name: 'spy' }, { step: (context) => void (result = look(context)) });
  const creatures = points.map((point) => ({ species: 'embrix', ...point }));
  createWorld({ plugins: [spy], terrain: { halfSize: FAR }, creatures }).step();
  return result!;
}

test('near is exact for herds far apart and stragglers, at many radii in one turn', () => {
  const inHerd = fc.tuple(fc.constantFrom(0, 0, 4096, 20 - FAR), fc.integer({ min: -80, max: 80 }));
  const coordinate = fc.oneof(
    { weight: 9, arbitrary: inHerd.map(([centre, quarters]) => centre + quarters / 4) },
    { weight: 1, arbitrary: fc.integer({ min: -FAR, max: FAR }) },
  );
  const points = fc.array(fc.record({ x: coordinate, z: coordinate }), { maxLength: 200, size: 'max' });
  const radii = [0, 0.25, 1.75, 2, 7.5, 31, 5000, 1e12, Infinity];
  const property = fc.property(points, (points) => {
    const searches = points.slice(0, 20).flatMap((centre) => radii.map((radius) => ({ ...centre, radius })));
    const expected = searches.map(({ x, z, radius }) =>
      points.flatMap((point, slot) => ((point.x - x) ** 2 + (point.z - z) ** 2 <= radius ** 2 ? [slot] : [])),
    );
    const found = among(points, ({ near }) => searches.map(({ x, z, radius }) => near(x, z, radius).join()));
    expect(found).toEqual(expected.map((slots) => slots.join()));
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});

test('a search at a new radius still sees the positions of the first search in that turn', () => {
  const found = among([{ x: 0, z: 0 }], ({ near, x }) => {
    near(0, 0, 1);
    x[0] = 1000;
    return [[...near(0, 0, 100)], [...near(1000, 0, 100)]];
  });
  expect(found).toEqual([[0], []]);
});

test.each([
  [0, 0, -1],
  [0, 0, NaN],
  [NaN, 0, 1],
  [0, Infinity, 1],
  [1e300, 1e300, 1],
])('near(%d, %d, %d) finds nobody', (x, z, radius) => {
  expect(among([{ x: 0, z: 0 }], ({ near }) => [...near(x, z, radius)])).toEqual([]);
});
