import { describe, expect, it } from 'vitest';
import { createWorld, definePlugin, hunger } from 'wildtick';
import { only, SECOND, stillWorld, until } from './support.ts';

const foodAt = (...points: [number, number][]) => points.map(([x, z]) => ({ type: 'hunger.food', x, z }));
const hungry = { species: 'embrix', personality: 'bold', x: 0, z: 0, heading: 0, hunger: { level: 80 } };

describe('hunger', () => {
  it("grows at the species' rate", () => {
    const world = createWorld({ plugins: ['movement', 'hunger'] });
    const [id] = world.spawn({ species: 'voltik', hunger: { level: 10 } });
    world.step(20 * SECOND);
    expect(world.creature(id).hunger.level).toBeCloseTo(10 + 20 * 0.5, 6);
  });

  it('leaves food alone below the threshold', () => {
    const world = stillWorld({ things: foodAt([0, 1]) });
    world.spawn({ ...hungry, hunger: { level: 59 } });
    expect(only(world.step(5 * SECOND).events, 'movement.activityChanged')).toEqual([]);
  });

  it('leads a hungry creature to the nearest food, which it eats for 3 s once within 2.5 units', () => {
    const world = stillWorld({ things: foodAt([0, -20], [0, 12]) });
    const [id] = world.spawn({ ...hungry, hp: 50 });
    expect(until(world, 'movement.activityChanged').to).toBe('seekingFood');
    expect(world.creature(id).hunger).toMatchObject({ task: 'seekingFood', food: 2 });
    expect(world.things()).toMatchObject([{ claimedBy: null }, { claimedBy: id }]);

    const meal = until(world, 'movement.activityChanged');
    expect(meal.to).toBe('eating');
    expect(12 - world.creature(id).z).toBeCloseTo(2.475, 1);
    expect(12 - world.creature(id).z).toBeLessThanOrEqual(2.5);
    expect(until(world, 'hunger.ate').tick - meal.tick).toBe(3 * SECOND);
    expect(world.creature(id)).toMatchObject({ hp: 55, hunger: { level: 20, task: 'none', food: null } });
  });

  it('grows food back in its place after 60 s', () => {
    const world = stillWorld({ things: foodAt([1, 2]) });
    world.spawn(hungry);
    until(world, 'hunger.ate');
    world.step(60 * SECOND - 1);
    expect(world.things()).toMatchObject([{ type: 'hunger.sprout', x: 1, z: 2 }]);
    world.step();
    expect(world.things()).toMatchObject([{ type: 'hunger.food', x: 1, z: 2 }]);
  });

  it('never lets two eat the same item, even when both look on every tick', () => {
    const world = stillWorld({ things: foodAt([0, 1]), settings: { hunger: { thinkSeconds: 0 } } });
    world.spawn({ ...hungry, count: 5 });
    const { events } = world.step(30 * SECOND);
    expect(only(events, 'movement.activityChanged').filter(({ to }) => to !== 'none')).toHaveLength(1);
    expect(world.creatures().map(({ hunger }) => hunger.level)).toEqual([20, 80, 80, 80, 80]);
  });

  it('gives up on food in a pond, and takes the next', () => {
    const world = stillWorld({ terrain: { ponds: [{ x: 0, z: 15, radius: 8 }] }, things: foodAt([0, 15], [0, -20]) });
    const [id] = world.spawn(hungry);
    until(world, 'hunger.gaveUp', 20);
    until(world, 'hunger.ate');
    expect(world.creature(id).z).toBeLessThan(-17);
  });

  it('gives up on a walk after 45 s', () => {
    const world = stillWorld({ things: foodAt([0, 39]), settings: { movement: { speedStat: 1, firstPauseMax: 1e5 } } });
    const [creature] = world.spawn(hungry);
    world.send({ type: 'hunger.eat', creature });
    expect(until(world, 'hunger.gaveUp').tick).toBe(45 * SECOND);
  });

  it('replaces wild food that a new pond has put out of reach', () => {
    const before = stillWorld({ settings: { hunger: { foodCount: 1 } } });
    const { x, z } = before.things()[0]!;
    const world = before.fork({ terrain: { ponds: [{ x, z, radius: 5 }] } });
    world.spawn({ ...hungry, x: x - Math.sign(x) * 10, z });
    until(world, 'hunger.gaveUp');
    world.step();
    expect(world.things()).toMatchObject([{ type: 'hunger.sprout' }]);
    expect(Math.hypot(world.things()[0]!.x - x, world.things()[0]!.z - z)).toBeGreaterThan(5);
  });

  it('takes 1 HP a second from a starving creature, and removes it at 0', () => {
    const world = stillWorld();
    const [creature] = world.spawn({ ...hungry, hp: 10, hunger: { level: 100 } });
    expect(only(world.step(4 * SECOND).events, 'hunger.starving')).toMatchObject([{ creature, tick: 1 }]);
    expect(world.creature(creature).hp).toBeCloseTo(6, 6);
    expect(until(world, 'world.removed', 6.1)).toMatchObject({ creature, reason: 'starved' });
  });

  it('stops starving with a meal', () => {
    const world = stillWorld({ things: foodAt([0, 1]) });
    const [id] = world.spawn({ ...hungry, hunger: { level: 100 } });
    until(world, 'hunger.ate');
    expect(world.creature(id).hunger).toMatchObject({ starving: false, level: 40 });
  });

  it('ends the search for food when the creature falls asleep, and frees the food', () => {
    const world = stillWorld({ things: foodAt([0, 30]) });
    const [creature] = world.spawn(hungry);
    world.step(2 * SECOND);
    world.send({ type: 'world.update', creature, energy: { level: 9 } });
    expect(only(world.step().events, 'movement.activityChanged')).toMatchObject([
      { from: 'seekingFood', to: 'sleeping' },
    ]);
    expect(world.creature(creature).hunger).toMatchObject({ task: 'none', food: null, remaining: 0, level: 80 });
    expect(world.things()).toMatchObject([{ claimedBy: null }]);
    until(world, 'sleep.ended');
    until(world, 'hunger.ate');
  });

  it('frees the food of a creature that is removed', () => {
    const world = stillWorld({ things: foodAt([0, 1]) });
    const [first, second] = world.spawn({ ...hungry, count: 2 });
    world.step(2 * SECOND);
    world.send({ type: 'world.remove', creature: first });
    expect(until(world, 'hunger.ate').creature).toBe(second);
  });

  it.each([1, 30])('lets a creature go when another plugin takes its food %i units away', (z) => {
    const drought = definePlugin(
      { name: 'drought', uses: { hunger } },
      { step: ({ tick, uses }) => void (tick === 2 * SECOND && uses.hunger.things.food.remove(0)) },
    );
    const world = stillWorld({ things: foodAt([0, z]) }).fork({ addPlugins: [drought] });
    const [id] = world.spawn(hungry);
    world.step(2 * SECOND - 1);
    expect(world.creature(id).hunger.food).toBe(1);
    world.step(2);
    expect(world.creature(id)).toMatchObject({ movement: { activity: 'none' }, hunger: { task: 'none', level: 80 } });
  });

  it('keeps foodCount wild plants, besides the placed ones, also when a fork changes it', () => {
    const world = stillWorld({ things: foodAt([3, 4]), settings: { hunger: { foodCount: 10 } } });
    expect(world.things({ things: ['hunger.food'] })).toHaveLength(11);
    for (const foodCount of [25, 4, 0]) {
      const fork = world.fork({ settings: { hunger: { foodCount } } });
      fork.step(2);
      expect(fork.things()).toHaveLength(foodCount + 1);
      expect(fork.things()[0]).toMatchObject({ x: 3, z: 4 });
    }
  });

  it('plants food and feeds a creature on command, and says why not', () => {
    const world = stillWorld();
    const [creature] = world.spawn({ ...hungry, hunger: { level: 5 } });
    expect(world.send({ type: 'hunger.eat', creature })).toMatchObject({ code: 'no_food' });
    expect(world.send({ type: 'hunger.stop', creature })).toMatchObject({ code: 'not_active' });
    expect(world.send({ type: 'hunger.plant', x: 96, z: 0 })).toMatchObject({ code: 'out_of_range' });
    expect(world.send({ type: 'hunger.plant', x: 0, z: 2.5 })).toEqual({ ok: true });
    expect(world.send({ type: 'hunger.eat', creature })).toEqual({ ok: true });
    expect(world.send({ type: 'hunger.eat', creature })).toMatchObject({ code: 'busy' });
    expect(until(world, 'hunger.ate').tick).toBe(3 * SECOND);
    expect(world.creature(creature).hunger.level).toBe(0);
  });
});
