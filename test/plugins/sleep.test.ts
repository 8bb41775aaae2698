import { describe, expect, test } from 'vitest';
import { defaultPlugins, sleep, swap } from 'wildtick';
import { withRandom } from 'wildtick/testing';
import { lone, typesOf } from '../support/worlds.ts';

const tired = { energy: { level: 1 } };

describe.each([
  ['lazy', 20, 20, 40],
  ['fierce', 3, 10, 20],
  ...['bold', 'timid', 'curious', 'gentle', 'sneaky', 'loyal'].map((name) => [name, 10, 15, 30]),
])('a %s creature', (personality, threshold, min, max) => {
  test(`falls asleep below ${threshold} energy`, () => {
    // An embrix at rest drains 0.002 a tick.
    const { me, until } = lone({ personality, energy: { level: threshold + 0.021 } });
    expect(until('sleep.started')).toBe(11);
    expect(me()).toMatchObject({
      sleep: { asleep: true, vulnerable: true },
      movement: { activity: 'sleeping', moving: false },
    });
  });

  test.each([0, 0.75])(`sleeps from ${min} to ${max} s (a draw of %d)`, (draw) => {
    const { me, until } = lone({ personality, ...tired }, { plugins: swap(defaultPlugins, withRandom(sleep, [draw])) });
    until('sleep.started');
    const seconds = min + draw * (max - min);
    expect(me().sleep.remaining).toBe(seconds);
    expect(until('sleep.ended')).toBe(seconds * 60);
    expect(me()).toMatchObject({
      sleep: { asleep: false, vulnerable: false, combatInterrupted: false, remaining: 0 },
      movement: { activity: 'none' },
    });
  });
});

test('a sleeper gains 4 energy and 0.5 HP a second, and drains nothing', () => {
  const { world, me, send } = lone({ hp: 10, energy: { level: 50 } });
  send('sleep.start', { seconds: 10 });
  world.step(120);
  expect(me()).toMatchObject({
    hp: expect.closeTo(11, 9),
    energy: { level: expect.closeTo(58, 9) },
    sleep: { remaining: 8 },
  });
});

test('it sleeps on at full energy, and HP stops at the maximum', () => {
  const { world, me, send } = lone({ hp: 79.9 });
  send('sleep.start', { seconds: 10 });
  world.step(599);
  expect(me()).toMatchObject({ hp: 80, energy: { level: 100 }, sleep: { asleep: true } });
});

test('falling asleep stops a walker on the spot', () => {
  const { world, me, send } = lone();
  send('movement.drive', { x: 0, z: 1 });
  world.step(200);
  const { z } = me();
  send('sleep.start');
  world.step(30);
  expect(me()).toMatchObject({ z, movement: { speed: expect.closeTo(1.7, 9) } });
});

test.each(['crafting', 'seekingFood', 'eating'])('sleep replaces %s', (activity) => {
  const { world, send } = lone(tired);
  send('movement.startActivity', { activity });
  expect(world.step().events).toContainEqual(expect.objectContaining({ from: activity, to: 'sleeping' }));
});

const scare = ['flee.scare', { x: 1, z: 0, sprintSeconds: 1, minDistance: 0 }];
const fight = ['movement.startActivity', { activity: 'fighting' }];

test.each([scare, fight])('sleep waits after %s', (type, args) => {
  const { world, send } = lone(tired);
  send(type, args);
  expect(typesOf(world.step(59))).not.toContain('sleep.started');
  expect(send('sleep.start')).toMatchObject({ ok: false, code: 'busy' });
  send('movement.endActivity', { activity: 'fighting' });
  expect(typesOf(world.step())).toContain('sleep.started');
});

test.each([['sleep.interrupt', {}], scare, fight])(
  '%s wakes a sleeper at once, and it stays awake for 3 s',
  (type, args) => {
    const { world, me, send, until } = lone(tired);
    until('sleep.started');
    send(type, args);
    expect(me().sleep).toEqual({ asleep: false, vulnerable: false, combatInterrupted: true, remaining: 0 });
    expect(typesOf(world.step(0)).filter((name) => name.startsWith('sleep.'))).toEqual(['sleep.interrupted']);
    send('movement.endActivity', { activity: 'fighting' });
    world.step(179);
    expect(me().sleep).toMatchObject({ asleep: false, combatInterrupted: true });
    world.step();
    expect(me().sleep).toMatchObject({ asleep: true, combatInterrupted: false });
  },
);

test('interrupting a waking creature, or starting a sleeping one, is refused', () => {
  const { send } = lone();
  expect(send('sleep.interrupt')).toMatchObject({ ok: false, code: 'not_asleep' });
  send('sleep.start');
  expect(send('sleep.start')).toMatchObject({ ok: false, code: 'already_asleep' });
});
