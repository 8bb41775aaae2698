import { describe, expect, test, vi } from 'vitest';
import { createWorld, defaultPlugins } from 'wildtick';
import { startServer } from '../../support/server.ts';
import { bomb, garden } from '../plugins.ts';

const MEADOW = { extends: 'meadow', seed: 7 } as const;

function hashAfter(ticks: number, scenario: object = MEADOW): string {
  const world = createWorld(scenario);
  world.step(ticks);
  return world.hash();
}

describe('worlds', () => {
  test('a new world is paused, and is found at its Location', async () => {
    const { call } = await startServer();
    const { status, headers, body } = await call('POST', '/v1/worlds', MEADOW);
    expect(status).toBe(201);
    expect(body).toMatchObject({ status: 'paused', tick: 0, time: 0, tickRate: 60, seed: 7, creatureCount: 60 });
    expect(body.plugins).toEqual(defaultPlugins.map(({ id }) => id));
    expect((await call('GET', headers.location!)).body).toEqual(body);
    expect((await call('GET', '/v1/worlds')).body).toEqual({ worlds: [body] });
  });

  test('PUT replaces a world under a higher epoch, and DELETE ends it', async () => {
    const { call } = await startServer();
    const first = await call('PUT', '/v1/worlds/a', MEADOW);
    const second = await call('PUT', '/v1/worlds/a');
    expect(second.body).toMatchObject({ id: 'a', creatureCount: 0, epoch: first.body.epoch + 1 });
    expect((await call('DELETE', '/v1/worlds/a')).status).toBe(204);
    expect(await call('GET', '/v1/worlds/a')).toMatchObject({ status: 404, body: { code: 'world_not_found' } });
  });

  test('a running world advances by itself, and cannot be stepped until it is paused', async () => {
    const { call } = await startServer();
    await call('PUT', '/v1/worlds/a', MEADOW);
    await call('PATCH', '/v1/worlds/a', { status: 'running', speed: 4 });
    await vi.waitUntil(async () => (await call('GET', '/v1/worlds/a')).body.tick > 2, { timeout: 30_000 });
    expect(await call('POST', '/v1/worlds/a/step')).toMatchObject({ status: 409, body: { code: 'world_running' } });
    const { tick } = (await call('PATCH', '/v1/worlds/a', { status: 'paused' })).body;
    expect((await call('GET', '/v1/worlds/a/hash')).body).toEqual({ tick, hash: hashAfter(tick) });
  });

  test('a reset leaves nothing of what plugins held', async () => {
    const { call } = await startServer();
    await call('PUT', '/v1/worlds/a', { extends: 'meadow' });
    const commands = [
      { type: 'stance.key', creature: 1, key: 'prone', action: 'down' },
      { type: 'flee.scare', creature: 2, x: 0, z: 0 },
    ];
    await call('POST', '/v1/worlds/a/step', { commands, ticks: 200 });
    expect((await call('POST', '/v1/worlds/a/reset', { seed: 7 })).body).toMatchObject({ tick: 0, seed: 7 });
    expect((await call('GET', '/v1/worlds/a/hash')).body.hash).toBe(hashAfter(0));
  });

  test('the resolved scenario makes the same world again', async () => {
    const { call } = await startServer();
    await call('PUT', '/v1/worlds/a', MEADOW);
    await call('PUT', '/v1/worlds/b', (await call('GET', '/v1/worlds/a/scenario')).body);
    await call('POST', '/v1/worlds/b/step', { ticks: 300 });
    expect((await call('GET', '/v1/worlds/b/hash')).body.hash).toBe(hashAfter(300));
  });

  test('plugins and settings change in a live world, and a refused change leaves it as it was', async () => {
    const { call } = await startServer({ catalog: [garden] });
    await call('PUT', '/v1/worlds/a', MEADOW);
    await call('PATCH', '/v1/worlds/a/creatures/1', { energy: { level: 42 } });
    const changed = await call(
      'PATCH',
      '/v1/worlds/a/scenario',
      'addPlugins: [garden]\nsettings: {garden: {bunch: 3}}',
    );
    expect(changed.body.plugins.at(-1)).toBe('garden');
    expect((await call('GET', '/v1/worlds/a/creatures/1')).body).toMatchObject({
      energy: { level: 42 },
      garden: { picked: 0 },
    });

    const refused = await call('PATCH', '/v1/worlds/a/scenario', { plugins: ['sleep'] });
    expect(refused).toMatchObject({ status: 400, body: { detail: expect.stringContaining('movement') } });
    expect((await call('GET', '/v1/worlds/a')).body).toEqual(changed.body);
  });

  test('a plugin that throws fails its own world alone, which can be forked without it', async () => {
    const { call } = await startServer({ catalog: [bomb] });
    await call('PUT', '/v1/worlds/a', { ...MEADOW, addPlugins: ['bomb'] });
    await call('PUT', '/v1/worlds/b', MEADOW);
    const error = { code: 'plugin_failed', plugin: 'bomb', hook: 'step', tick: 5 };
    expect(await call('POST', '/v1/worlds/a/step', { ticks: 10 })).toMatchObject({ status: 409, body: error });
    expect((await call('GET', '/v1/worlds/a')).body).toMatchObject({ status: 'failed', tick: 4, error });
    expect((await call('POST', '/v1/worlds/a/step')).body.code).toBe('world_failed');
    expect((await call('POST', '/v1/worlds/b/step', { ticks: 10 })).body.tick).toBe(10);
    await call('POST', '/v1/worlds/a/fork', { id: 'c', plugins: ['movement'] });
    expect((await call('POST', '/v1/worlds/c/step', { ticks: 10 })).body.tick).toBe(14);
  });
});

describe('history', () => {
  test('fork and rewind land exactly on an earlier tick', async () => {
    const { call } = await startServer();
    await call('PUT', '/v1/worlds/a', MEADOW);
    await call('POST', '/v1/worlds/a/step', { ticks: 700 });
    const fork = await call('POST', '/v1/worlds/a/fork', { id: 'b', tick: 650 });
    expect(fork).toMatchObject({ status: 201, headers: { location: '/v1/worlds/b' } });
    expect((await call('GET', '/v1/worlds/b/hash')).body.hash).toBe(hashAfter(650));
    expect((await call('POST', '/v1/worlds/a/fork', { id: 'b' })).body.code).toBe('world_exists');

    await call('POST', '/v1/worlds/a/rewind', { tick: 300 });
    expect((await call('GET', '/v1/worlds/a/hash')).body).toEqual({ tick: 300, hash: hashAfter(300) });
    const future = await call('POST', '/v1/worlds/a/rewind', { tick: 301 });
    expect(future).toMatchObject({ status: 409, body: { code: 'tick_not_kept' } });
  });

  test.each([
    ['snapshot', 0],
    ['recording', 200],
  ])('a %s carries a world to another server', async (file, ticks) => {
    const [from, to] = [await startServer(), await startServer()];
    await from.call('PUT', '/v1/worlds/a', MEADOW);
    await from.call('POST', '/v1/worlds/a/step', { commands: [{ type: 'sleep.start', creature: 3 }], ticks: 200 });
    const { body: bytes } = await from.call('GET', `/v1/worlds/a/${file}`);
    expect((await to.call('PUT', `/v1/worlds/b/${file}`, bytes)).status).toBe(201);
    await to.call('POST', '/v1/worlds/b/step', { ticks });
    expect(await to.host.hash('b')).toEqual(await from.host.hash('a'));
    const cut = await to.call('PUT', `/v1/worlds/b/${file}`, bytes.subarray(0, -1));
    expect(cut).toMatchObject({ status: 400, body: { code: `invalid_${file}` } });
  });

  test('the id of a removed creature is not used again after a restore', async () => {
    const { call } = await startServer();
    await call('PUT', '/v1/worlds/a', MEADOW);
    await call('DELETE', '/v1/worlds/a/creatures/60');
    await call('PUT', '/v1/worlds/a/snapshot', (await call('GET', '/v1/worlds/a/snapshot')).body);
    expect((await call('POST', '/v1/worlds/a/creatures', { species: 'voltik' })).body).toEqual({ ids: [61] });
    expect((await call('GET', '/v1/worlds/a/creatures/60')).status).toBe(404);
  });
});

test('reading a world on every tick does not change its run', async () => {
  const { call } = await startServer();
  const twin = createWorld(MEADOW);
  await call('PUT', '/v1/worlds/a', MEADOW);
  await call('POST', '/v1/worlds/a/step', { ticks: twin.step(300).tick });
  for (let tick = 0; tick < 20; tick++) {
    for (const part of ['creatures?follow=1&radius=30', 'things', 'events', 'stats', 'snapshot', 'recording']) {
      expect((await call('GET', `/v1/worlds/a/${part}`)).status).toBe(200);
    }
    await call('POST', '/v1/worlds/a/step', { observe: { nearby: { ids: [1], radius: 50 } } });
    twin.step();
    expect((await call('GET', '/v1/worlds/a/hash')).body.hash).toBe(twin.hash());
  }
});
