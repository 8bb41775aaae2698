import { expect, test, vi } from 'vitest';
import { createWorld } from 'wildtick';
import { startServer, type TestServer } from '../../support/server.ts';
import { garden } from '../plugins.ts';

const SCARE = { type: 'flee.scare', creature: 1, x: 0, z: 0 } as const;

async function meadows(...ids: string[]): Promise<TestServer> {
  const server = await startServer();
  for (const id of ids) await server.host.create({ extends: 'meadow' }, id);
  return server;
}

test('a step acts, advances and looks as the library does', async () => {
  const { call } = await meadows('a');
  const twin = createWorld({ extends: 'meadow' });
  const result = twin.send(SCARE);
  const { events } = twin.step(120);
  const { body } = await call('POST', '/v1/worlds/a/step', { commands: [SCARE], ticks: 120, observe: {} });
  expect(body).toMatchObject({ tick: 120, time: 2, results: [result], events, missed: 0 });
  expect(body.creatures).toEqual(twin.creatures());
});

test('a step without a body is one tick, whatever its type', async () => {
  const { call } = await meadows('a');
  await call('POST', '/v1/worlds/a/step');
  const { body } = await call('POST', '/v1/worlds/a/step', '', { 'content-type': 'application/json' });
  expect(body.tick).toBe(2);
  expect(body).not.toHaveProperty('creatures');
});

test.each([
  [{ commands: [SCARE, { ...SCARE, x: null }] }, 400, 'invalid_command', ['commands', 1, 'x']],
  [{ commands: [SCARE], observe: { fields: ['enrgy'] } }, 400, 'invalid_filter', ['observe', 'fields', 0]],
  [{ commands: [SCARE], tick: 5 }, 400, 'invalid_argument', ['tick']],
  [{ reset: { seed: 9 }, commands: [{ type: 'flee.scar' }] }, 400, 'invalid_command', ['commands', 0, 'type']],
  [{ commands: [SCARE], expectTick: 1 }, 409, 'tick_mismatch', ['expectTick']],
  [{ commands: [SCARE], expectEpoch: 9 }, 409, 'epoch_mismatch', ['expectEpoch']],
])('the step %j is refused whole', async (request, status, code, path) => {
  const { call, host } = await meadows('a');
  const before = await host.hash('a');
  expect(await call('POST', '/v1/worlds/a/step', request)).toMatchObject({ status, body: { code, path } });
  expect(await host.hash('a')).toEqual(before);
});

test('a command that the rules turn down does not stop the others', async () => {
  const { call } = await meadows('a');
  const { body } = await call('POST', '/v1/worlds/a/commands', { commands: [{ ...SCARE, creature: 999 }, SCARE] });
  expect(body.results).toMatchObject([{ ok: false, code: 'creature_not_found' }, { ok: true }]);
});

test('a repeated requestId gets its first reply, and steps once', async () => {
  const { call, host } = await meadows('a');
  const send = () => call('POST', '/v1/worlds/a/step', { ticks: 10, expectTick: 0, requestId: 'one', observe: {} });
  const [first, second] = await Promise.all([send(), send()]);
  expect(second.body).toEqual(first.body);
  expect((await host.info('a')).tick).toBe(10);
});

test('two clients that step 100 times each reach tick 200, and no tick is given twice', async () => {
  const { call } = await meadows('a');
  const ticks: number[] = [];
  const client = async (): Promise<void> => {
    for (let n = 0; n < 100; n++) ticks.push((await call('POST', '/v1/worlds/a/step')).body.tick);
  };
  await Promise.all([client(), client()]);
  expect(ticks.sort((a, b) => a - b)).toEqual(Array.from({ length: 200 }, (_, n) => n + 1));
});

test('during a huge step, /health and other worlds answer, and DELETE ends it', async () => {
  const { call, host } = await meadows('small');
  await host.create({ creatures: [{ species: 'voltik', count: 10_000 }] }, 'huge');
  const huge = call('POST', '/v1/worlds/huge/step', { ticks: 1_000_000 });
  await vi.waitUntil(async () => (await call('GET', '/v1/worlds/huge')).body.tick > 0, { timeout: 30_000 });
  expect((await call('GET', '/health')).body).toEqual({ status: 'ok' });
  expect((await call('POST', '/v1/worlds/small/step', { ticks: 10 })).body.tick).toBe(10);
  await call('DELETE', '/v1/worlds/huge');
  expect((await huge).status).toBe(404);
});

test('one call steps many worlds as single calls would, each with its own result or error', async () => {
  const { call } = await meadows('a', 'b', 'c', 'twin');
  const step = { reset: { seed: 3 }, commands: [SCARE], ticks: 30, observe: { fields: ['x'], layout: 'columns' } };
  const worlds = [{ id: 'gone' }, { id: 'a', ...step }, { id: 'b', commands: [{ type: 'no' }] }, { id: 'c' }];
  const { status, body } = await call('POST', '/v1/step', { worlds });
  expect(status).toBe(200);
  expect(body.worlds).toMatchObject([
    { id: 'gone', error: { code: 'world_not_found' } },
    { id: 'a', ...(await call('POST', '/v1/worlds/twin/step', step)).body },
    { id: 'b', error: { code: 'invalid_command' } },
    { id: 'c', tick: 1 },
  ]);
  expect(body.worlds[1].creatures.x).toHaveLength(60);
});

test('a batch with a misspelt key, or with a world twice, steps none', async () => {
  const { call, host } = await meadows('a', 'b');
  const misspelt = await call('POST', '/v1/step', { worlds: [{ id: 'a' }, { id: 'b', tiks: 2 }] });
  expect(misspelt.body.detail).toBe('worlds[1].tiks: Unknown key "tiks". Did you mean "ticks"?');
  expect((await call('POST', '/v1/step', { worlds: [{ id: 'a' }, { id: 'a' }] })).status).toBe(400);
  expect((await host.info('a')).tick).toBe(0);
});

test('a local observation has the nearest creatures, things and obstacles, nearest first', async () => {
  const { call } = await startServer({ catalog: [garden] });
  await call('PUT', '/v1/worlds/a', {
    addPlugins: ['garden'],
    terrain: { obstacles: [{ kind: 'rock', x: 0, z: -8, radius: 2 }] },
    creatures: [0, 9, 3, 6, 50].map((x) => ({ species: 'voltik', x, z: 0 })),
    things: [{ type: 'garden.flower', x: 3, z: 4 }],
  });
  const observe = { ids: [1], fields: ['x'], nearby: { ids: [1], radius: 10, limit: 2 } };
  expect((await call('POST', '/v1/worlds/a/step', { ticks: 0, observe })).body.nearby).toMatchObject([
    {
      id: 1,
      creatures: [
        { id: 3, x: 3, dx: 3, dz: 0, distance: 3 },
        { id: 4, x: 6, dx: 6, dz: 0, distance: 6 },
      ],
      things: [{ type: 'garden.flower', dx: 3, dz: 4, distance: 5 }],
      obstacles: [{ kind: 'rock', dx: 0, dz: -8, distance: 6 }],
    },
  ]);
});

test('a local observation has the nearest point of each edge of walls and water', async () => {
  const { call } = await startServer();
  const walls = [
    {
      points: [
        { x: -9, z: 2 },
        { x: 9, z: 2 },
      ],
      thickness: 1,
      height: 1.2,
    },
  ];
  await call('PUT', '/v1/worlds/a', {
    terrain: { walls, tiles: { cell: 8, rows: ['...', '..~', '...'] } },
    creatures: [{ species: 'voltik', x: 1, z: 0 }],
  });
  const { body } = await call('POST', '/v1/worlds/a/step', { ticks: 0, observe: { nearby: { ids: [1], radius: 4 } } });
  expect(body.nearby[0].walls).toEqual([
    { kind: 'wall', height: 1.2, x: 1, z: 2, dx: 0, dz: 2, distance: 1.5 },
    { kind: 'water', height: 0, x: 4, z: 0, dx: 3, dz: 0, distance: 3 },
  ]);
});
