import { describe, expect, test } from 'vitest';
import { createWorld } from 'wildtick';
import { typesOf } from '../../support/worlds.ts';
import { barrier, clearanceIn, line } from '../ground/support.ts';

const fence = { ...line([-10, 0], [10, 0]), thickness: 0.2, height: 1.2 };
const pen = line([-10, 0], [10, 0], [10, 20], [-10, 20], [-10, 0]);
const embrix = (x, z, more = {}) => ({ species: 'embrix', personality: 'gentle', x, z, heading: 0, ...more });
const scene = (plugins, terrain, creatures, more = {}) =>
  createWorld({
    addPlugins: [...plugins, 'collision', 'navigation'],
    terrain: { halfSize: 30, edgeZone: 0, ...terrain },
    creatures,
    ...more,
  });

function until(world, type) {
  for (let ticks = 0; ticks < 3600; ticks++) if (typesOf(world.step()).includes(type)) return world.creature(1);
  throw new Error(`No ${type} in a minute.`);
}

describe('food', () => {
  const noFood = { settings: { hunger: { foodCount: 0 } } };

  test('grows neither in a solid nor where nobody can get to', () => {
    const world = scene(['hunger'], { walls: [pen], scatter: { tree: 15 } }, [embrix(0, -20)], {
      settings: { hunger: { foodCount: 200 } },
    });
    const clearance = clearanceIn(world.fork({ plugins: ['movement'] }));
    expect(world.things()).toHaveLength(200);
    expect(world.things().filter((food) => clearance(food) < 0.49)).toEqual([]);
    expect(world.things().filter(({ x, z }) => Math.abs(x) < 10 && z > 0 && z < 20)).toEqual([]);
  });

  test('is not eaten through a fence, but after the walk round it', () => {
    const world = scene(['hunger'], { walls: [fence] }, [embrix(0, -1)], noFood);
    world.sendAll([
      { type: 'hunger.plant', x: 0, z: 1 },
      { type: 'hunger.eat', creature: 1 },
    ]);
    expect(until(world, 'hunger.ate').z).toBeGreaterThan(0);
  });

  test('that is shut in is passed over for some further off', () => {
    const world = scene(['hunger'], { walls: [pen] }, [embrix(0, -1)], noFood);
    world.sendAll([
      { type: 'hunger.plant', x: 0, z: 1 },
      { type: 'hunger.plant', x: 0, z: -15 },
      { type: 'hunger.eat', creature: 1 },
    ]);
    expect(until(world, 'hunger.ate').z).toBeLessThan(-12);
  });
});

test('a tree that is shut in is passed over for one further off', () => {
  const obstacles = [2, -18].map((z) => ({ kind: 'tree', x: 0, z, radius: 1 }));
  const world = scene(['gathering'], { walls: [pen], obstacles }, [embrix(0, -1)]);
  world.send({ type: 'gathering.start', creature: 1, material: 'wood' });
  expect(until(world, 'gathering.gathered').z).toBeLessThan(-12);
});

describe('combat', () => {
  const pair = [embrix(0, -1), { species: 'verdox', personality: 'gentle', x: 0, z: 1 }];
  const commands = [
    { type: 'movement.drive', creature: 2, x: 0, z: 0 },
    { type: 'combat.attack', creature: 1, opponent: 2 },
  ];

  test('starts only when the attacker has come round a fence', () => {
    expect(until(scene(['combat'], { walls: [fence] }, pair, { commands }), 'combat.started').z).toBeGreaterThan(0);
  });

  test('breaks off when a barrier comes between', () => {
    const world = scene(['combat'], {}, pair, { commands, things: [barrier(-5, 0, 5, 0, { open: true })] });
    until(world, 'combat.hit');
    world.send({ type: 'world.updateThing', thing: 1, open: false });
    expect(world.step().events).toContainEqual(
      expect.objectContaining({ type: 'combat.ended', outcome: 'interrupted' }),
    );
  });

  test.each([
    ['one that stands behind a low wall', { stance: { base: 'standing' } }, 0, true],
    ['one that crouches there', { stance: { base: 'crouching' } }, 0, false],
    ['one behind its back', {}, 3.14, false],
  ])('with perception, a fierce creature decides on %s', (_, other, heading, isNoticed) => {
    const notices = (plugins) => {
      const creatures = [embrix(0, -3, { heading }), { ...pair[1], ...other }];
      const world = createWorld({
        addPlugins: plugins,
        terrain: { walls: [fence] },
        personalities: { gentle: { combat: { aggression: 1 } } },
        creatures,
        commands: commands.slice(0, 1),
      });
      world.step(61);
      return world.creature(1).combat.task === 'chasing';
    };
    expect(notices(['combat', 'collision'])).toBe(true);
    expect(notices(['combat', 'collision', 'perception'])).toBe(isNoticed);
  });
});
