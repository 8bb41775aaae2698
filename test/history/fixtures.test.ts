// The files of format 1, as the first release wrote them. Every later release must open them, so they never change.
import { cpSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { restoreWorld } from 'wildtick';
import { catalogWith } from '../../src/built-ins.ts';
import { readRecording } from '../../src/history/recording-codec.ts';
import { Replayer } from '../../src/history/replayer.ts';
import { folderWith } from '../support/cli.ts';
import { keepsake } from '../host/keepsake.ts';
import { hashOf, openHost } from '../host/support.ts';

const fixture = (name: string) => new URL(`../fixtures/format-1/${name}`, import.meta.url);
const expected = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));
const catalog = catalogWith([keepsake]);
const segments = await readRecording(readFileSync(fixture('world.recording')));

it('a snapshot of format 1 opens with its state', () => {
  const world = restoreWorld(readFileSync(fixture('world.snapshot')), { catalog: [keepsake] });
  expect({ tick: world.tick, creatures: world.creatures(), things: world.things() }).toMatchObject(expected.state);
  expect(world.hash()).toBe(expected.hash);
  expect(world.step(60).tick).toBe(expected.state.tick + 60);
});

it('a recording of format 1 opens, and replays', () => {
  expect(segments.map(({ after, tick, end }) => `${after} ${tick} ${end}`)).toEqual([
    'tick 0 50',
    'change 50 170',
    'tick 170 230',
  ]);
  const replayer = new Replayer(segments, catalog);
  while (replayer.next());
  expect(replayer.simulation.hash()).toBe(expected.hash);
});

it('a data folder of format 1 opens with its world, history and replies', async () => {
  const data = folderWith();
  cpSync(fixture('data'), data, { recursive: true });
  const host = await openHost({ data, plugins: [keepsake] });
  const info = await host.info('kept');
  expect(info).toMatchObject({ status: 'paused', speed: 2, epoch: 3, creatureCount: 5 });
  expect(info).toMatchObject({ tick: 230, oldestTick: 0 });
  expect(await hashOf(host, 'kept')).toBe(expected.hash);
  expect(await host.step('kept', { requestId: 'last' })).toMatchObject({ tick: 230 });
  await host.rewind('kept', 50);
  expect(await hashOf(host, 'kept')).toBe(expected.hashAt50);
});
