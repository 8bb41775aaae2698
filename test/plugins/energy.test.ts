import { expect, test } from 'vitest';
import { energy, movement } from 'wildtick';
import { DT, lone } from '../support/worlds.ts';

const plugins = [movement, energy];

function drainOverASecond({ world, me }) {
  const before = me().energy.level;
  world.step(60);
  return before - me().energy.level;
}

test.each([
  ['embrix', 0.12],
  ['aqualis', 0.08],
  ['verdox', 0.06],
  ['voltik', 0.15],
  ['shadeyn', 0.1],
  ['glacira', 0.05],
])('%s drains %d a second at rest, and 1.7 times that at full walking speed', (species, rate) => {
  const creature = lone({ species }, { plugins });
  expect(drainOverASecond(creature)).toBeCloseTo(rate, 10);
  creature.send('movement.drive', { x: 0, z: 1 });
  creature.world.step(200);
  expect(drainOverASecond(creature)).toBeCloseTo(1.7 * rate, 10);
});

test('it is the moving flag that costs, not the speed', () => {
  const coasting = lone({}, { plugins });
  coasting.send('movement.drive', { x: 0, z: 1 });
  coasting.world.step(200);
  coasting.send('movement.drive', { x: 0, z: 0 });
  expect(drainOverASecond(coasting)).toBeCloseTo(0.12, 10);

  const straining = lone({}, { plugins, species: { embrix: { movement: { speedStat: 0 } } } });
  straining.send('movement.drive', { x: 0, z: 1 });
  expect(drainOverASecond(straining)).toBeCloseTo(0.18, 10);
});

test('a speed stat below 0.1 counts as 0.1', () => {
  const creature = lone({}, { plugins, species: { embrix: { movement: { speedStat: 0.05 } } } });
  creature.send('movement.drive', { x: 0, z: 1 });
  expect(drainOverASecond(creature)).toBeCloseTo(0.12 * (1.5 + (0.02 / 0.1) * 0.5), 10);
});

test('a halted creature that is awake still drains', () => {
  const creature = lone({}, { plugins });
  creature.send('movement.startActivity', { activity: 'eating' });
  expect(drainOverASecond(creature)).toBeCloseTo(0.12, 10);
});

test.each([
  [0, 0.5],
  [12.5, 0.75],
  [24, 0.98],
  [25, 1],
  [80, 1],
])('at energy %d the speed factor is %d', (level, factor) => {
  const { world, me } = lone({ energy: { level: level + 0.12 * DT } }, { plugins });
  world.step();
  expect(me().inputs.speedFactor).toBeCloseTo(factor, 10);
});

test('energy stops at 0', () => {
  const { world, me } = lone({ energy: { level: 0.01 } }, { plugins });
  world.step(60);
  expect(me().energy.level).toBe(0);
});
