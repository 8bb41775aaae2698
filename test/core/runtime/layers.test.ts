import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld, definePlugin, field, layer, restoreWorld, Type } from 'wildtick';
import { firstDifference } from 'wildtick/testing';
import { thrownBy } from '../../support/worlds.ts';

const land = definePlugin(
  {
    name: 'land',
    settings: { cell: Type.Number({ default: 1 }) },
    layers: {
      grass: layer(field.number({ initial: 2 }), { cell: 'cell' }),
      soil: layer(field.choice(['sand', 'clay']), { cell: 2 }),
      trodden: layer(field.flag({ resets: true, hidden: true })),
    },
  },
  {
    step({ layers: { grass, soil, trodden } }) {
      grass.values[grass.at(0.5, -1.5)]!++;
      soil.values[0] = soil.codes.clay;
      trodden.values.fill(1);
    },
  },
);
const SMALL = { plugins: [land], terrain: { halfSize: 2 } };

/** What `look` gives in a step of a world that is `columns` cells wide. */
function seen(columns, look, creatures = []) {
  let result;
  const plugin = land.override({ step: (context) => void (result = look(context, context.layers.grass)) });
  createWorld({ plugins: [plugin], terrain: { halfSize: columns }, settings: { land: { cell: 2 } }, creatures }).step();
  return result;
}

describe('a layer', () => {
  test('runs row by row from the corner, and shows labels outside', () => {
    const world = createWorld(SMALL);
    world.step();
    expect(world.layer('land.grass')).toEqual({ cell: 1, columns: 4, values: Array(16).fill(2).with(2, 3) });
    expect(world.layer('land.soil')).toEqual({ cell: 2, columns: 2, values: ['clay', 'sand', 'sand', 'sand'] });
    expect(thrownBy(() => world.layer('land.trodden'))).toMatchObject({ code: 'layer_not_found' });
  });

  test('finds cells and their centres, and counts the outside as its border', () => {
    expect(seen(3, (_, { at, centre }) => [at(-3, -3), at(3, 3), at(0, -99), at(-1, 1), centre(5)])).toEqual([
      0,
      8,
      1,
      7,
      { x: 2, z: 0 },
    ]);
    expect(() => seen(3, (_, { centre }) => centre(9))).toThrow('9 is no index of the 9 cells');
  });

  test('lists each neighbour within reach once', () => {
    const cases = [fc.integer({ min: 1, max: 7 }), fc.nat(48), fc.nat(5), fc.boolean(), fc.boolean()] as const;
    const property = fc.property(...cases, (columns, pick, radius, diagonal, wrap) => {
      const index = pick % columns ** 2;
      const apart = (a, b) => (wrap ? Math.min(Math.abs(a - b), columns - Math.abs(a - b)) : Math.abs(a - b));
      const expected = [...Array(columns ** 2).keys()].filter((other) => {
        const [across, down] = [
          apart(other % columns, index % columns),
          apart(Math.floor(other / columns), Math.floor(index / columns)),
        ];
        return other !== index && (diagonal ? Math.max(across, down) : across + down) <= radius;
      });
      expect(
        seen(columns, (_, grass) => [...grass.neighbours(index, radius, { diagonal, wrap }).slice().sort()]),
      ).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('lists the creatures in those cells, in a crowd too, as they move and go', () => {
    const cell = fc.nat(35);
    const deeds = fc.array(fc.tuple(fc.nat(7), fc.option(cell), cell, fc.nat(3), fc.boolean(), fc.boolean()));
    const property = fc.property(deeds, (deeds) => {
      const look = ({ moveTo, remove }, { centre, neighbours, creaturesAt, creaturesAround }) => {
        for (const [slot, to, index, radius, diagonal, wrap] of deeds) {
          if (to === null) remove(slot);
          else moveTo(slot, centre(to).x, centre(to).z);
          const expected = [...neighbours(index, radius, { diagonal, wrap })].flatMap((each) => [...creaturesAt(each)]);
          expect([...creaturesAround(index, radius, { diagonal, wrap })]).toEqual(expected);
        }
      };
      seen(6, look, [{ species: 'voltik', count: 8 }]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('finds each empty cell as often as another, the last one too, and then none', () => {
    const fill = ({ count, random, moveTo }, { centre, emptyCell }) => {
      const put = (slot, cell) => moveTo(slot, centre(cell).x, centre(cell).z);
      for (let slot = 0; slot < count; slot++) put(slot, Math.max(2, slot));
      const found = Array.from({ length: 1000 }, () => emptyCell(random));
      put(0, 0);
      const last = emptyCell(random);
      put(1, 1);
      return [new Set(found), Math.abs(found.filter((cell) => cell === 0).length - 500) < 60, last, emptyCell(random)];
    };
    expect(seen(10, fill, [{ species: 'voltik', count: 100 }])).toEqual([new Set([0, 1]), true, 1, -1]);
  });

  test("goes back to its initial value after its owner's turn if it resets", () => {
    let sum;
    const later = definePlugin(
      { name: 'later', uses: { land } },
      { step: ({ uses }) => void (sum = uses.land.layers.trodden.values.reduce((a, b) => a + b)) },
    );
    createWorld({ ...SMALL, plugins: [land, later] }).step();
    expect(sum).toBe(0);
  });

  test('is in hashes, snapshots and forks, and starts afresh with another cell or size', () => {
    const world = createWorld(SMALL);
    world.step(3);
    const largest = (other) => Math.max(...other.layer('land.grass').values);
    const copies = [restoreWorld(world.snapshot(), { catalog: [land] }), world.fork()];
    expect(copies.map((copy) => [copy.hash(), largest(copy)])).toEqual(Array(2).fill([world.hash(), 5]));
    expect(largest(world.fork({ settings: { land: { cell: 1.1 } } }))).toBe(2);
    expect(largest(world.fork({ terrain: { halfSize: 1.9 } }))).toBe(2);
    const idle = world.fork({ plugins: [land.override({ step() {} })] });
    expect(firstDifference(world, idle, 1)).toMatchObject({
      tick: 4,
      plugin: 'land',
      field: 'land.grass[2]',
      a: 6,
      b: 5,
    });
    expect(idle.hash()).not.toBe(world.hash());
  });

  test('of 500 × 500 cells takes about its bytes in a snapshot', () => {
    const big = definePlugin({ name: 'big', layers: { heat: layer(field.number()) } });
    const { length } = createWorld({ plugins: [big], terrain: { halfSize: 250 } }).snapshot();
    expect(length - 500 * 500 * 8).toBeLessThan(5000);
  });

  test.for([
    [{ settings: { land: { cell: 1e-6 } } }, 'settings.land.cell: land.grass would have 4000000 × 4000000 cells'],
    [{ settings: { land: { cell: 0 } } }, 'settings.land.cell: The cells of land.grass need a side above 0'],
    [{ plugins: [definePlugin({ name: 'odd', layers: { a: layer(field.flag(), { cell: 'size' }) } })] }, '"size"'],
    [
      { plugins: [definePlugin({ name: 'odd', layers: { a: layer(field.creature()) } })] },
      'Make the layer "a" with layer()',
    ],
  ])('is refused before it is built, case %#', ([changes, problem]) => {
    expect(() => createWorld({ ...SMALL, ...changes })).toThrow(problem);
  });
});

test('nearNow and creaturesAt follow moveTo and remove at once, and near does not', () => {
  const place = fc.integer({ min: -12, max: 12 });
  const deeds = fc.array(fc.tuple(fc.nat(19), place, place, fc.nat(9), fc.nat(9)), { maxLength: 30 });
  const property = fc.property(deeds, (deeds) => {
    const check = ({ x, z, moveTo, remove, isRemoved, near, nearNow }, grass) => {
      const removed = new Set();
      const before = [...near(0, 0, 5)];
      const those = (test) => [...Array(20).keys()].filter((i) => !removed.has(i) && test(i));
      for (const [i, toX, toZ, radius, fate] of deeds) {
        if (fate > 0) moveTo(i, toX, toZ);
        else remove(i);
        if (fate === 0) removed.add(i);
        const cell = grass.at(toX, toZ);
        expect([...grass.creaturesAt(cell)]).toEqual(those((j) => grass.at(x[j], z[j]) === cell));
        expect([...nearNow(toX, toZ, radius)]).toEqual(
          those((j) => (x[j] - toX) ** 2 + (z[j] - toZ) ** 2 <= radius ** 2),
        );
        expect([isRemoved(i), Math.max(Math.abs(x[i]), Math.abs(z[i])) <= 10]).toEqual([removed.has(i), true]);
      }
      expect([...near(0, 0, 5)]).toEqual(before);
    };
    seen(10, check, [{ species: 'voltik', count: 20 }]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
