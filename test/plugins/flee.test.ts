import { describe, expect, test } from 'vitest';
import { createWorld, flee, movement } from 'wildtick';
import { withRandom } from 'wildtick/testing';
import { DT, lone, typesOf } from '../support/worlds.ts';

const plugins = [movement, flee];
const withDraws = (value, rest = {}) => ({ plugins: [movement, withRandom(flee, [value])], ...rest });
const lame = { species: { embrix: { movement: { speedStat: 0 } } } };
const targetOf = ({ movement: { targetX, targetZ } }) => [targetX, targetZ];
const near = (...values) => values.map((value) => expect.closeTo(value, 9));

describe('a scare', () => {
  test('starts a sprint toward the point 25 units straight away from the threat', () => {
    const { world, me, send } = lone({ x: 3, z: 4 }, { plugins });
    expect(send('flee.scare', { x: 0, z: 0 })).toEqual({ ok: true });
    expect(me()).toMatchObject({
      flee: { scared: true, sprinting: true },
      movement: { activity: 'fleeing', moving: true },
    });
    expect(targetOf(me())).toEqual(near(18, 24));
    expect(typesOf(world.step(0))).toEqual(['movement.activityChanged', 'flee.scared']);
  });

  test('from the very spot of the creature sends it along its heading, and it gets away', () => {
    const { world, me, send } = lone({ heading: Math.PI / 2 }, { plugins });
    send('flee.scare', { x: 0, z: 0 });
    expect(targetOf(me())).toEqual(near(25, 0));
    world.step(660);
    expect(Math.hypot(me().x, me().z)).toBeGreaterThan(20);
  });

  test('lasts 11 s of sprint, and then at speed × 1.3 until 20 s have passed', () => {
    const { world, me, send, until } = lone({}, { plugins });
    send('flee.scare', { x: -1, z: 0, minDistance: 0 });
    world.step(659);
    expect(me().flee.sprinting).toBe(true);
    world.step();
    expect(me()).toMatchObject({
      flee: { scared: true, sprinting: false },
      movement: { activity: 'none' },
      inputs: { speedFactor: 1.3, turnFactor: 1 },
    });
    expect(until('flee.calmed')).toBe(540);
    expect(me()).toMatchObject({ flee: { scared: false }, inputs: { speedFactor: 1 } });
  });

  test.each([
    [{ sprintSeconds: 0, scaredSeconds: 0 }, 1],
    [{ sprintSeconds: 2, scaredSeconds: 1 }, 120],
  ])('of %o ends after %d ticks', (options, ticks) => {
    const { me, send, until } = lone({}, { plugins });
    send('flee.scare', { x: -1, z: 0, ...options });
    expect(until('flee.calmed')).toBe(ticks);
    expect(me()).toMatchObject({ flee: { scared: false, sprinting: false }, movement: { activity: 'none' } });
  });

  test('by alarm reaches everyone within the radius', () => {
    const world = createWorld({ creatures: [4, 10, 10.1].map((x) => ({ species: 'verdox', x, z: 5 })) });
    world.send({ type: 'flee.alarm', x: 0, z: 5, radius: 10 });
    expect(world.creatures().map(({ flee }) => flee.scared)).toEqual([true, true, false]);
  });
});

describe('a sprinter', () => {
  test.each([0, 0.25, 0.9])('aims for speed × 2 × its wobble (draws of %d)', (draw) => {
    const { world, me, send } = lone({}, withDraws(draw));
    send('flee.scare', { x: 0, z: -1 });
    for (let tick = 1; tick <= 50; tick++) {
      world.step();
      const phase = draw * 2 * Math.PI + tick * DT;
      expect(me().inputs.speedFactor).toBeCloseTo(2 * (0.8 + Math.sin(phase * 8) * 0.2 + draw * 0.2), 9);
    }
  });

  test('turns at 6 rad/s', () => {
    const { world, me, send } = lone({}, withDraws(0.5));
    send('flee.scare', { x: -0.1, z: 1 });
    world.step();
    const { heading } = me();
    world.step(10);
    expect(me().heading - heading).toBeCloseTo(1, 9);
  });

  test.each([
    [0, -8, 18],
    [0.8, 0.6 * (8 + 0.8 * 7), 42],
  ])('with draws of %d jinks by %d on the first tick, and again every %d ticks', (draw, jink, ticks) => {
    const { world, me, send } = lone({}, withDraws(draw, lame));
    send('flee.scare', { x: -1, z: 0 });
    world.step();
    expect(targetOf(me())).toEqual(near(25, jink));
    world.step(ticks - 1);
    expect(targetOf(me())).toEqual(near(25, jink));
    world.step();
    expect(targetOf(me())).toEqual(near(25, 2 * jink));
  });

  test('keeps its target inside the world, and is never stuck', () => {
    const { world, me, send } = lone({}, withDraws(0, lame));
    send('flee.scare', { x: -1, z: 0 });
    expect(typesOf(world.step(600))).not.toContain('movement.stuck');
    expect(targetOf(me())).toEqual([25, -95]);
  });

  test('does not brake for its target, and aims again within 3 units of it', () => {
    const { world, me, send } = lone({ heading: Math.PI / 2 }, withDraws(0.5));
    send('flee.scare', { x: -1, z: 0 });
    while (me().x <= 22) {
      expect(me().movement.targetX).toBe(25);
      world.step();
    }
    expect(me().movement.targetX).toBeCloseTo(me().x + 25, 9);
    // With brakes it would be down to √(2 × 2 × 3), about 3.5.
    expect(me().movement.speed).toBeGreaterThan(4.4);
  });
});

describe('an aim beyond 85', () => {
  test.each([
    ['becomes 75 to 85, and the other coordinate shifts 20 away from the threat', [70, 0], [66, -3], [77.5, 35]],
    ['does so on the negative side too', [0, -70], [3, -66], [-35, -77.5]],
    ['shifts the other way if that would cross 85', [70, 60], [66, 57], [77.5, 55]],
    ['on both axes redirects the faster one, and sets the other 25 toward the centre', [80, 78], [77, 74], [55, 77.5]],
  ])('%s', (_, [x, z], [threatX, threatZ], target) => {
    const { me, send } = lone({ x, z }, withDraws(0.25));
    send('flee.scare', { x: threatX, z: threatZ });
    expect(targetOf(me())).toEqual(near(...target));
  });

  test('follows halfSize', () => {
    const { me, send } = lone({ x: 10 }, withDraws(0.25, { terrain: { halfSize: 40 } }));
    send('flee.scare', { x: 6, z: -2.9 });
    expect(me().movement.targetX).toBeCloseTo(22.5, 9);
  });
});

describe('keeping the distance', () => {
  const afterSprint = (threatX) => {
    const creature = lone({}, { plugins, ...lame });
    creature.send('flee.scare', { x: threatX, z: 0, sprintSeconds: 1 });
    creature.world.step(61);
    return creature;
  };

  test.each([
    [34.9, true],
    [35.1, false],
  ])('a scared creature %d from the threat sprints again: %s', (distance, sprints) => {
    expect(afterSprint(distance).me().flee.sprinting).toBe(sprints);
  });

  test('such a sprint lasts 2 s', () => {
    const { world, me, send } = afterSprint(1);
    send('world.update', { x: -60 });
    world.step(118);
    expect(me().flee.sprinting).toBe(true);
    world.step();
    expect(me().flee.sprinting).toBe(false);
  });

  test('it never extends the scared time, and ends with it', () => {
    const { me, until } = afterSprint(1);
    expect(until('flee.calmed')).toBe(1200 - 61);
    expect(me()).toMatchObject({ x: 0, flee: { sprinting: false }, movement: { activity: 'none' } });
  });
});

test('a fearless creature refuses a scare, and an alarm passes it by', () => {
  const { me, send, world } = lone({}, { species: { embrix: { flee: { fearless: 1 } } } });
  expect(send('flee.scare', { x: 1, z: 0 })).toMatchObject({ ok: false, code: 'fearless' });
  world.send({ type: 'flee.alarm', x: 0, z: 0, radius: 5 });
  expect(me().flee.scared).toBe(false);
});
