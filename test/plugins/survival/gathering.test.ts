import { describe, expect, it } from 'vitest';
import { only, SECOND, stillWorld, until } from './support.ts';

const tree = { kind: 'tree', x: 0, z: 15, radius: 2 } as const;
const rock = { kind: 'rock', x: 12, z: 0, radius: 1 } as const;
const bush = { kind: 'bush', x: -8, z: 0, radius: 1 } as const;
const terrain = { obstacles: [tree, rock, bush] };
const walker = { species: 'embrix', personality: 'bold', x: 0, z: 0, heading: 0 };

describe('gathering', () => {
  it.each([
    ['wood', tree],
    ['stone', rock],
    ['herbs', bush],
  ] as const)('yields %s once within 3.5 units of its source', (material, { x, z, radius }) => {
    const world = stillWorld({ terrain });
    const [creature] = world.spawn(walker);
    world.send({ type: 'gathering.start', creature, material });
    expect(world.creature(creature).gathering).toMatchObject({ task: 'seekingResource', material });
    world.step();
    expect(until(world, 'movement.activityChanged').to).toBe('gathering');
    const there = world.creature(creature);
    const gap = Math.hypot(there.x - x, there.z - z) - radius;
    expect(gap).toBeLessThanOrEqual(3.5);
    expect(gap).toBeGreaterThan(3.4);
    expect(until(world, 'gathering.gathered').material).toBe(material);
    const empty = { wood: 0, stone: 0, herbs: 0, task: 'none', material: 'none', remaining: 0 };
    expect(world.creature(creature).gathering).toEqual({ ...empty, [material]: 1 });
  });

  it('takes 3 to 5 s', () => {
    const world = stillWorld({ terrain });
    for (const creature of world.spawn({ ...walker, z: 11, count: 200 }))
      world.send({ type: 'gathering.start', creature });
    const seconds = only(world.step(6 * SECOND).events, 'gathering.gathered').map(({ tick }) => tick / SECOND);
    expect(seconds).toHaveLength(200);
    expect([Math.min(...seconds), Math.max(...seconds)].map((value) => value >= 3 && value <= 5)).toEqual([true, true]);
    expect(Math.max(...seconds) - Math.min(...seconds)).toBeGreaterThan(1.8);
  });

  it('gathers by itself what it wants, and no more than 8 in all', () => {
    const wanting = (wanted: object) => {
      const world = stillWorld({ terrain, settings: { gathering: { ...wanted } } });
      const [id] = world.spawn(walker);
      world.step(120 * SECOND);
      return world.creature(id).gathering;
    };
    expect(wanting({ woodWanted: 1, stoneWanted: 2 })).toMatchObject({ wood: 1, stone: 2, herbs: 0, task: 'none' });
    expect(wanting({ woodWanted: 20 })).toMatchObject({ wood: 8, task: 'none' });
  });

  it('refuses a full inventory, and a material that is nowhere near', () => {
    const world = stillWorld({ terrain: { obstacles: [tree] } });
    const [full] = world.spawn({ ...walker, gathering: { wood: 3, stone: 3, herbs: 2 } });
    const [creature] = world.spawn(walker);
    expect(world.send({ type: 'gathering.start', creature: full })).toMatchObject({ code: 'inventory_full' });
    expect(world.send({ type: 'gathering.start', creature, material: 'stone' })).toMatchObject({
      code: 'no_source',
      message: expect.stringContaining('no rock'),
    });
  });

  it('adds nothing to an inventory that was filled while it worked', () => {
    const world = stillWorld({ terrain });
    const [creature] = world.spawn({ ...walker, z: 11 });
    world.send({ type: 'gathering.start', creature });
    world.send({ type: 'world.update', creature, gathering: { stone: 8 } });
    world.step(6 * SECOND);
    expect(world.creature(creature).gathering).toMatchObject({ wood: 0, stone: 8, task: 'none' });
  });

  it('gives up on a tree in a pond, and goes to another', () => {
    const world = stillWorld({
      terrain: { ponds: [{ x: 0, z: 15, radius: 8 }], obstacles: [tree, { ...tree, z: -20 }] },
      settings: { gathering: { woodWanted: 1 } },
    });
    const [id] = world.spawn(walker);
    expect(until(world, 'gathering.gaveUp', 20).material).toBe('wood');
    until(world, 'gathering.gathered');
    expect(world.creature(id).z).toBeLessThan(-14);
  });

  it('ends a trip when a fork takes its source away, and only then', () => {
    const world = stillWorld({ terrain });
    const [creature] = world.spawn(walker);
    world.send({ type: 'gathering.start', creature, material: 'wood' });
    const taskWith = (obstacles: { kind: 'tree' | 'rock' | 'bush'; x: number; z: number; radius: number }[]) =>
      world.fork({ terrain: { obstacles } }).creature(creature).gathering.task;
    expect([[], [rock], [{ ...tree, x: 5 }], [{ ...tree, kind: rock.kind }]].map(taskWith)).toEqual(
      Array(4).fill('none'),
    );
    expect(taskWith([tree])).toBe('seekingResource');
  });

  it('ends the work of a creature that is carried off', () => {
    const world = stillWorld({ terrain });
    const [creature] = world.spawn({ ...walker, z: 11 });
    world.send({ type: 'gathering.start', creature });
    world.send({ type: 'world.update', creature, z: -50 });
    world.step(6 * SECOND);
    expect(world.creature(creature).gathering).toMatchObject({ wood: 0, task: 'none' });
  });

  it('refuses a shortest time above the longest', () => {
    expect(() => stillWorld({ settings: { gathering: { minSeconds: 6 } } })).toThrow('minSeconds (6) is above');
  });
});
