import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld, definePlugin, field, restoreWorld, Type } from 'wildtick';
import { thrownBy } from '../../support/worlds.ts';

/** The result of calling `look` with the context of a plugin in this scenario. */
function inside(scenario, look) {
  let result;
  const spy = definePlugin(
    { name: 'spy', fields: { team: field.choice(['red', 'green', 'blue'], { writable: true }) }, things: { post: {} } },
    { start: (context) => void (result = look(context)) },
  );
  createWorld({ plugins: [spy], ...scenario });
  return result;
}

const coordinate = fc.oneof(fc.integer({ min: -95, max: 95 }), fc.integer({ min: -2, max: 2 }));
const point = fc.record({ x: coordinate, z: coordinate });
const placesWhere = (list, passes) => list.flatMap((item, place) => (passes(item) ? [place] : []));

test('near finds exactly the creatures, things and obstacles in reach, in order', () => {
  const property = fc.property(
    fc.array(point, { maxLength: 120, size: 'max' }),
    point,
    fc.nat(120),
    (points, { x, z }, radius) => {
      const scenario = {
        creatures: points.map((at) => ({ species: 'embrix', ...at })),
        things: points.map((at) => ({ type: 'spy.post', ...at })),
        terrain: { obstacles: points.map((at) => ({ kind: 'rock', radius: 3, ...at })) },
      };
      const within = (reach) => placesWhere(points, (at) => (at.x - x) ** 2 + (at.z - z) ** 2 <= reach ** 2);
      const found = inside(scenario, (context) =>
        [context, context.things.post, context.terrain].map((rows) => [...rows.near(x, z, radius)]),
      );
      expect(found).toEqual([within(radius), within(radius), within(radius + 3)]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test('where finds exactly the slots with a value, in order', () => {
  const property = fc.property(
    fc.array(fc.constantFrom('red', 'green', 'blue'), { maxLength: 70, size: 'max' }),
    (teams) => {
      const creatures = teams.map((team) => ({ species: 'embrix', spy: { team } }));
      const found = inside({ creatures }, ({ where, fields }) =>
        [0, 1, 2].map((code) => where(fields.team, code)).map((slots) => [...slots]),
      );
      expect(found).toEqual(['red', 'green', 'blue'].map((name) => placesWhere(teams, (team) => team === name)));
    },
  );
  fc.assert(property, { seed: 6, numRuns: 60 });
});

describe('things', () => {
  const garden = definePlugin(
    {
      name: 'garden',
      fields: { favourite: field.thing('rose') },
      things: { rose: { fields: { petals: field.integer({ initial: 5, writable: true }), owner: field.creature() } } },
      commands: { plant: { owner: Type.Integer() }, pick: { slot: Type.Integer() } },
    },
    {
      start: ({ fields }) => void fields.favourite.fill(1),
      commands: {
        plant({ things, remove }, { owner }) {
          things.rose.spawn({ x: 7, z: 8, owner });
          remove(0);
        },
        pick: ({ things }, { slot }) => things.rose.remove(slot),
      },
    },
  );
  const scenario = {
    plugins: [garden],
    creatures: [{ species: 'embrix', count: 3, x: 0, z: 0 }],
    things: [
      { type: 'garden.rose', x: 1, z: 2 },
      { type: 'garden.rose', x: 30, z: 4, petals: 9 },
    ],
  };

  test('come from a scenario, are listed and filtered, and are saved', () => {
    const world = createWorld(scenario);
    const roses = [
      { id: 1, type: 'garden.rose', x: 1, z: 2, petals: 5, owner: null },
      { id: 2, type: 'garden.rose', x: 30, z: 4, petals: 9, owner: null },
    ];
    expect(restoreWorld(world.snapshot(), { catalog: [garden] }).things()).toEqual(roses);
    expect(world.things({ follow: 1, radius: 5 })).toEqual([roses[0]]);
  });

  test('keep their references right while others leave', () => {
    const world = createWorld(scenario);
    world.send({ type: 'garden.plant', owner: 2 });
    world.send({ type: 'garden.pick', slot: 0 });
    expect([world.things().at(-1).owner, world.creature(2).garden.favourite]).toEqual([3, 2]);
    world.send({ type: 'garden.pick', slot: 0 });
    expect(world.creature(2).garden.favourite).toBeNull();
  });

  test('go with their plugin', () => {
    expect(createWorld(scenario).fork({ plugins: [] }).things()).toEqual([]);
  });
});

describe('filters', () => {
  const world = createWorld({
    creatures: [
      { species: 'embrix', personality: 'lazy', x: 0, z: 0 },
      { species: 'voltik', personality: 'lazy', x: 3, z: 4 },
      { species: 'voltik', personality: 'bold', x: -20, z: 10 },
    ],
  });

  test.each([
    [{ ids: [3, 1, 3, 99] }, [1, 3]],
    [{ species: ['voltik'] }, [2, 3]],
    [{ species: ['voltik'], personality: ['lazy'] }, [2]],
    [{ area: [-20, 1, 3, 10] }, [2, 3]],
    [{ follow: 1, radius: 5 }, [1, 2]],
    [{ follow: 99, radius: 500 }, []],
  ])('%j picks %j', (filters, ids) => {
    expect(world.creatures(filters).map(({ id }) => id)).toEqual(ids);
  });

  test("fields takes dotted names and a plugin's name, and the id always comes", () => {
    expect(world.creatures({ ids: [2], fields: ['x', 'flee', 'energy.level'] })).toEqual([
      { id: 2, x: 3, flee: { scared: false, sprinting: false }, energy: { level: 100 } },
    ]);
  });

  test.each([
    { fields: ['energy.lvl'] },
    { fields: ['movement.pushX'] },
    { species: ['cat'] },
    { follow: 1 },
    { area: [1, 0, 0, 0] },
  ])('%j is refused', (filters) => {
    expect(thrownBy(() => world.creatures(filters))).toMatchObject({ code: 'invalid_filter' });
  });

  test('reading never changes a world', () => {
    const [watched, unwatched] = [0, 1].map(() => createWorld({ extends: 'meadow' }));
    for (let tick = 0; tick < 300; tick++) {
      watched.creatures({ follow: 1, radius: 50 });
      watched.snapshot();
      expect([watched.step(), watched.hash()]).toEqual([unwatched.step(), unwatched.hash()]);
    }
  });
});
