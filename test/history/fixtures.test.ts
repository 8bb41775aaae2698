// The files of each format, as its first release wrote them. Every later one must open them, so they never change.
import { cpSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { restoreWorld } from 'wildtick';
import { catalogWith } from '../../src/built-ins.ts';
import { readRecording } from '../../src/history/recording-codec.ts';
import { Replayer } from '../../src/history/replayer.ts';
import diary from '../fixtures/format-2/plugin.ts';
import { folderWith } from '../support/cli.ts';
import { startServer } from '../support/server.ts';
import { keepsake } from '../host/keepsake.ts';
import { hashOf, openHost } from '../host/support.ts';

const fixturesOf = (format: number) => (name: string) =>
  new URL(`../fixtures/format-${format}/${name}`, import.meta.url);

describe('format 1', () => {
  const fixture = fixturesOf(1);
  const expected = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));
  const catalog = catalogWith([keepsake]);

  it('a snapshot opens with its state', () => {
    const world = restoreWorld(readFileSync(fixture('world.snapshot')), { catalog: [keepsake] });
    expect({ tick: world.tick, creatures: world.creatures(), things: world.things() }).toMatchObject(expected.state);
    expect(world.hash()).toBe(expected.hash);
    expect(world.step(60).tick).toBe(expected.state.tick + 60);
  });

  it('a recording opens, and replays', async () => {
    const segments = await readRecording(readFileSync(fixture('world.recording')));
    expect(segments.map(({ after, tick, end }) => `${after} ${tick} ${end}`)).toEqual([
      'tick 0 50',
      'change 50 170',
      'tick 170 230',
    ]);
    const replayer = new Replayer(segments, catalog);
    while (replayer.next());
    expect(replayer.simulation.hash()).toBe(expected.hash);
  });

  it('a data folder opens with its world, history and replies', async () => {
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
});

describe('format 2', () => {
  const AS_OWNER = { authorization: 'Bearer another' };
  const fixture = fixturesOf(2);
  const expected = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));

  it('a snapshot opens with its layers and JSON fields', () => {
    const world = restoreWorld(readFileSync(fixture('world.snapshot')), { catalog: [diary] });
    const [visits, soil] = [world.layer('diary.visits'), world.layer('diary.soil')];
    const state = { tick: world.tick, creatures: world.creatures(), things: world.things(), visits, soil };
    expect(state).toMatchObject(expected.state);
    expect(world.hash()).toBe(expected.hash);
    expect(world.step(60).tick).toBe(expected.state.tick + 60);
  });

  it('a recording of the village opens, and replays', async () => {
    const replayer = new Replayer(await readRecording(readFileSync(fixture('world.recording'))), catalogWith([diary]));
    while (replayer.next());
    expect(replayer.simulation.hash()).toBe(expected.hash);
  });

  it('a data folder opens with its world, history, replies, players and epochs', async () => {
    const data = folderWith();
    cpSync(fixture('data'), data, { recursive: true });
    const { host, call } = await startServer({ data, catalog: [diary], token: 'another' });
    expect(await host.info('kept')).toMatchObject({ tick: 180, oldestTick: 0, epoch: expected.epoch + 1 });
    expect(await hashOf(host, 'kept')).toBe(expected.hash);
    expect(await host.step('kept', { requestId: 'last' })).toMatchObject({ tick: 180 });
    const asPlayer = await call('GET', '/v1/server', undefined, { authorization: `Bearer ${expected.player.token}` });
    expect(asPlayer.body.player).toMatchObject({ id: expected.player.id, world: 'kept', creatures: [11] });
    expect((await host.create({}, 'gone')).epoch).toBeGreaterThan(expected.deletedEpoch);
    await host.rewind('kept', 80);
    expect(await hashOf(host, 'kept')).toBe(expected.hashAt80);
    // A socket was driving creature 11 then. It is gone, so the next tick lets go.
    for (const moving of [true, false]) {
      expect((await call('GET', '/v1/worlds/kept/creatures/11', undefined, AS_OWNER)).body.movement.moving).toBe(
        moving,
      );
      await host.step('kept', {});
    }
  });
});
