import { expect, test } from 'vitest';
import { checkPlugin, testWorld } from 'wildtick/testing';
import odometer from './plugin.ts';

test('a creature that walks 6 m at 2 m/s finishes a lap of 5 m', () => {
  // The plugin runs alone. Here movement is a stub, whose fields a test can set.
  const world = testWorld(odometer, { settings: { odometer: { lapLength: 5 } } });
  const [id] = world.spawn({ species: 'voltik', movement: { speed: 2 } });
  const { events } = world.step(3 * world.tickRate);
  expect(events.filter(({ type }) => type === 'odometer.lap')).toMatchObject([{ creature: id }]);
  expect(world.creature(id).odometer.distance).toBeCloseTo(1);
});

test('the plugin keeps the rules of the simulation', { timeout: 60_000 }, () => {
  checkPlugin(odometer);
});
