// The fixtures and hashes here were made by the first release, under version 1 of every plugin. They never change.
import { cpSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorld, restoreWorld } from 'wildtick';
import { catalogWith } from '../../src/built-ins.ts';
import { readRecording } from '../../src/history/recording-codec.ts';
import { Replayer } from '../../src/history/replayer.ts';
import { hashOf, openHost } from '../host/support.ts';
import { folderWith } from '../support/cli.ts';

const fixture = (name) => new URL(`../fixtures/rules-1/${name}`, import.meta.url);
/** By world and tick. In `pond`, creature 1 is sent across a pond, and is still stuck at its shore in the end. */
const hashes = JSON.parse(readFileSync(fixture('hashes.json'), 'utf8'));

async function openFolder() {
  const data = folderWith();
  cpSync(fixture('data'), data, { recursive: true });
  return openHost({ data });
}

describe.each(['pond', 'wilds'])('%s, with a goTo across a pond in its history,', (id) => {
  test('replays from its recording, with every hash checked', async () => {
    const segments = await readRecording(readFileSync(fixture(`${id}.recording`)));
    const replayer = new Replayer(segments, catalogWith());
    while (replayer.next());
    expect(replayer.simulation.hash()).toBe(hashes[id][2400]);
  });

  test('opens from its data folder, and can be rewound into', async () => {
    const host = await openFolder();
    expect(await host.info(id)).toMatchObject({ status: 'paused', tick: 2400, oldestTick: 0 });
    for (const [tick, hash] of Object.entries(hashes[id]).reverse()) {
      await host.rewind(id, Number(tick));
      expect(await hashOf(host, id)).toBe(hash);
    }
  });
});

test('a walker that was stuck under the old rules arrives once its world goes on', async () => {
  const host = await openFolder();
  await host.rewind('pond', 1800);
  const { events } = await host.step('pond', { ticks: 1200 });
  expect(events).toContainEqual(expect.objectContaining({ type: 'movement.arrived', creature: 1 }));
  await host.rewind('pond', 900);
  expect(await hashOf(host, 'pond')).toBe(hashes.pond[900]);
});

/** Rounds of half a minute, with commands that reach every default plugin. */
function hashAfter(rounds, world, isSent) {
  for (let round = 0; round < rounds; round++) {
    const [a, b, c, d] = world
      .creatures()
      .slice(4 * round)
      .map(({ id }) => id);
    world.sendAll([
      { type: 'flee.alarm', x: 9 * round - 40, z: 0, radius: 25 },
      ...(isSent ? [{ type: 'movement.goTo', creature: a, x: 15, z: -5 }] : []),
      { type: 'movement.drive', creature: b, x: 0.3, z: -0.6 },
      { type: 'stance.key', creature: c, key: round % 2 ? 'prone' : 'crouch', action: 'tap' },
      { type: 'world.update', creature: d, heading: 1, energy: { level: 11 } },
    ]);
    world.step(1800);
  }
  return world.hash();
}

test.each(Object.entries({ meadow: '5d8c6f7fbf8d8880', wilds: 'ffac130f4e8d240e' }))(
  'wandering, flight and driving keep their bits in %s',
  (name, hash) => {
    expect(hashAfter(3, createWorld({ extends: name, seed: 2026 }), false)).toBe(hash);
  },
);

test.each(Object.entries({ meadow: 'cb54e7d7bcd39b1d', wilds: '696f7a1ddb6d5e13' }))(
  'version 1 gives its golden hash in %s',
  (name, hash) => {
    const world = restoreWorld(readFileSync(fixture(`${name}.snapshot`)), { versions: 'saved' });
    expect(hashAfter(10, world, true)).toBe(hash);
  },
);

test('a crowd on one spot, which is searched in another way, keeps its bits', () => {
  const species = ['embrix', 'aqualis', 'verdox', 'voltik', 'shadeyn', 'glacira'];
  const world = createWorld({
    extends: 'wilds',
    creatures: species.map((species) => ({ species, count: 500, x: 50, z: 50 })),
  });
  world.step(240);
  expect(world.hash()).toBe('56525396a9f4088e');
});
