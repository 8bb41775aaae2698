import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KdTree } from '../../../src/core/read/kd-tree.ts';

it('finds what a search of all would, with ties going to the lower index', () => {
  const coordinate = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ min: -50, max: 50, noNaN: true }));
  const site = fc.record({ x: coordinate, z: coordinate, radius: fc.constantFrom(0, 1, 7.5) });
  const sites = fc.array(fc.oneof(site, fc.constant({ x: 1, z: 1, radius: 1 })), { maxLength: 400, size: 'max' });
  const search = fc.record({
    x: coordinate,
    z: coordinate,
    reach: fc.nat(80),
    limit: fc.integer({ min: 1, max: 40 }),
    except: fc.nat(20),
  });
  const property = fc.property(sites, fc.array(search, { minLength: 5 }), (all, searches) => {
    const column = (key: 'x' | 'z' | 'radius') => all.map((one) => one[key]);
    const tree = new KdTree({ count: all.length, x: column('x'), z: column('z'), radius: column('radius') });
    for (const { x, z, reach, limit, except } of searches) {
      const expected = all
        .map((one, index) => ({
          index,
          distance: Math.sqrt((one.x - x) * (one.x - x) + (one.z - z) * (one.z - z)) - one.radius,
        }))
        .filter(({ index, distance }) => index !== except && distance <= reach)
        .sort((a, b) => a.distance - b.distance)
        .slice(0, limit);
      expect(tree.nearest(x, z, reach, limit, except).map(({ index }) => index)).toEqual(
        expected.map(({ index }) => index),
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it.each([
  ['on one spot', () => 5],
  ['in a dense crowd', (index: number) => ((index * 7919) % 20_011) * 1e-9],
])('looks at a few sites for each that it lists, among 20,000 %s', (_, placeOf) => {
  const count = 20_000;
  let looks = 0;
  const z = Float64Array.from({ length: count }, (_, index) => placeOf(index));
  const x = new Proxy(z.toReversed(), { get: (values, index) => (looks++, values[Number(index)]) });
  const tree = new KdTree({ count, x, z });
  const searchAll = () => {
    for (let index = 0; index < 200; index++) expect(tree.nearest(x[index]!, z[index]!, 100, 8, index)).toHaveLength(8);
  };
  searchAll();
  expect(looks).toBeLessThan(40 * count);
  looks = 0;
  searchAll();
  expect(looks).toBeLessThan(200 * 200);
});
