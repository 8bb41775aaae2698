// Tests of thirst that swap movement for a stub.
//   npx vitest run examples
import { expect, test } from 'vitest';
import { createWorld, defaultPlugins, movement, swap } from 'wildtick';
import { checkPlugin, spy, stepUntil, stub, testWorld } from 'wildtick/testing';
import { thirst } from './thirst.ts';

test('an aqualis is parched after 40 seconds', () => {
  const world = testWorld(thirst);
  const [id] = world.spawn({ species: 'aqualis' });
  const { events } = stepUntil(world, () => world.creature(id).thirst.level >= 80);
  expect(world.time).toBeCloseTo(40, 1);
  expect(events.at(-1)).toMatchObject({ type: 'thirst.parched', creature: id });
});

test('a parched creature asks movement for half its speed', () => {
  const world = testWorld(thirst);
  const [id] = world.spawn({ species: 'voltik', thirst: { level: 90 } });
  world.step();
  expect(world.creature(id).movement.speedFactor).toBe(0.5);
});

test('the other plugins run on a movement that teleports', () => {
  const teleport = stub(movement, {
    commands: {
      goTo({ x, z }, order) {
        x[order.creature] = order.x;
        z[order.creature] = order.z;
      },
    },
  });
  const { plugins, calls } = spy([...swap(defaultPlugins, teleport), thirst]);
  const world = createWorld({ plugins });
  const [id] = world.spawn({ species: 'voltik', x: 0, z: 0, energy: { level: 1 } });
  world.send({ type: 'movement.goTo', creature: id, x: 30, z: -20 });
  world.step(60);

  expect(world.creature(id)).toMatchObject({ x: 30, z: -20, sleep: { asleep: true } });
  expect(calls.filter(({ hook }) => hook === 'movement.startActivity')).toMatchObject([
    { tick: 1, sender: 'sleep', args: { creature: id, activity: 'sleeping' } },
  ]);
});

test('thirst keeps the rules of the simulation', { timeout: 60_000 }, () => {
  checkPlugin(thirst);
});
