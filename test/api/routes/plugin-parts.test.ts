// Queries, reports, layers, JSON fields, things and stops, as a user's plugin brings them to the routes.
import { describe, expect, test, vi } from 'vitest';
import { startServer } from '../../support/server.ts';
import { expectDocumented, operationsOf } from '../contract.ts';
import { LAWN, lawn } from '../plugins.ts';

const W = '/v1/worlds/w';
const DISTANCE = { type: 'lawn.distance', creature: 1, x: 10 };
const grass = (first: number) => ({ cell: 10, columns: 4, values: [first, ...Array(15).fill(0)] });

async function serveLawn(options = {}) {
  const server = await startServer({ catalog: [lawn], ...options });
  await server.host.create(LAWN, 'w');
  return server;
}

describe('queries', () => {
  test('are answered or refused one by one, for the view token too, and change nothing', async () => {
    const { call, host } = await serveLawn({ token: 'full', viewToken: 'view' });
    const before = await host.hash('w');
    const queries = [DISTANCE, { ...DISTANCE, x: -1 }, { ...DISTANCE, creature: 9 }];
    expect((await call('POST', `${W}/query`, { queries }, { authorization: 'Bearer view' })).body).toMatchObject({
      tick: 0,
      results: [{ ok: true, dx: 7 }, { code: 'too_far' }, { code: 'creature_not_found' }],
    });
    expect(await host.hash('w')).toEqual(before);
  });

  test.each([
    [[DISTANCE, { ...DISTANCE, type: 'lawn.distanse' }], 400, 'invalid_query', 'queries[1].type: Unknown query'],
    [[{ ...DISTANCE, x: '1' }], 400, 'invalid_query', 'queries[0].x: Expected a number'],
    [DISTANCE, 400, 'invalid_query', 'queries: Expected a list'],
    [Array(1001).fill(DISTANCE), 400, 'limit_exceeded', 'maxQueriesPerBatch'],
    [[{ type: 'lawn.crash' }], 409, 'plugin_failed', 'Boom.'],
  ])('that are wrong are refused by name, and the world goes on (%#)', async (queries, status, code, detail) => {
    const { call } = await serveLawn();
    const refusal = { status, body: { code, detail: expect.stringContaining(detail) } };
    expect(await call('POST', `${W}/query`, { queries })).toMatchObject(refusal);
    expect((await call('POST', `${W}/step`)).body.tick).toBe(1);
  });

  test('that are malformed refuse a step before it starts, and one that throws costs it no reply', async () => {
    const { call } = await serveLawn();
    const step = async (query: object) => (await call('POST', `${W}/step`, { observe: { queries: [query] } })).body;
    expect(await step({ type: 'lawn.distance' })).toMatchObject({ path: ['observe', 'queries', 0, 'creature'] });
    expect(await step({ type: 'lawn.crash' })).toMatchObject({
      tick: 1,
      queries: [{ ok: false, code: 'plugin_failed' }],
    });
  });
});

test('a step shows queries, reports and layers as they are after its last tick, and only if asked', async () => {
  const { call } = await serveLawn();
  const observe = { queries: [DISTANCE], reports: ['lawn.tallest'], layers: ['lawn.grass'] };
  const { body } = await call('POST', `${W}/step`, { ticks: 3, observe });
  expect(body.queries).toEqual([{ ok: true, dx: 7 }]);
  expect(body.reports).toEqual({ lawn: { tallest: 3 } });
  expect(body.layers).toEqual({ 'lawn.grass': grass(3) });
  const plain = (await call('POST', `${W}/step`, { observe: {} })).body;
  for (const key of ['queries', 'reports', 'layers', 'stopped']) expect(plain).not.toHaveProperty(key);
  expect((await call('POST', `${W}/step`, { observe: { querys: [] } })).body.detail).toContain(
    'Did you mean "queries"?',
  );
});

test('/stats has the reports, and /layers a layer in its labels', async () => {
  const { call } = await serveLawn();
  await call('POST', `${W}/step`);
  expect((await call('GET', `${W}/stats`)).body.reports).toEqual({ lawn: { tallest: 1, isLong: false } });
  expect((await call('GET', `${W}/stats?reports=lawn.isLong`)).body.reports).toEqual({ lawn: { isLong: false } });
  expect((await call('GET', `${W}/layers/lawn.soil`)).body.values).toEqual(['clay', 'sand', 'clay', 'clay']);
  expect(await call('GET', `${W}/layers/lawn.gras`)).toMatchObject({
    status: 404,
    body: { code: 'layer_not_found', detail: expect.stringContaining('Did you mean "lawn.grass"?') },
  });
});

test('a layer counts against the limits of a reply, and against memory before it is made', async () => {
  const { call } = await serveLawn({ limits: { maxCreaturesPerReply: 10, maxMemoryBytes: 20_000_000 } });
  const patch = (patch: number) => call('PATCH', `${W}/scenario`, { settings: { lawn: { patch } } });
  expect((await patch(0.02)).body.detail).toContain('maxMemoryBytes');
  expect((await patch(1)).status).toBe(200);
  expect((await call('GET', `${W}/layers/lawn.grass`)).body.detail).toContain('maxCreaturesPerReply');
  expect((await call('POST', `${W}/step`, { observe: { layers: ['lawn'] } })).body.detail).toContain(
    'maxCreaturesPerReply',
  );
});

test('a stop ends a step and pauses a running world, which can both go on', async () => {
  const { call, host } = await serveLawn();
  expect((await call('POST', `${W}/step`, { ticks: 99 })).body).toMatchObject({
    tick: 5,
    stopped: 'Time to mow.',
    events: expect.arrayContaining([expect.objectContaining({ type: 'world.stopped' })]),
  });
  expect((await call('POST', `${W}/step`, { ticks: 2 })).body.tick).toBe(7);
  await call('POST', `${W}/reset`);
  await call('PATCH', W, { status: 'running', speed: 100 });
  await vi.waitUntil(async () => (await host.info('w')).status === 'paused', { timeout: 30_000 });
  expect((await host.info('w')).tick).toBe(5);
});

test('JSON fields are read and written like any other', async () => {
  const { call } = await serveLawn();
  expect((await call('GET', `${W}/creatures/1`)).body.lawn).toEqual({ nickname: 'Pip' });
  await call('PATCH', `${W}/creatures/1`, { lawn: { nickname: 'Dot' } });
  expect((await call('GET', `${W}/creatures?fields=lawn&layout=columns`)).body.creatures).toEqual({
    id: [1],
    'lawn.nickname': ['Dot'],
  });
});

test('things are added, read, changed and removed', async () => {
  const { call } = await serveLawn();
  const sign = { type: 'lawn.sign', x: 5, z: 6, text: 'Hello' };
  const { status, body } = await call('POST', `${W}/things`, { things: [sign] });
  expect([status, body.ids.length]).toEqual([201, 1]);
  const [id] = body.ids;
  const path = `${W}/things/${id}`;
  expect((await call('GET', path)).body).toEqual({ id, ...sign, tilt: 0 });
  expect((await call('PATCH', path, { x: 7, tilt: 2 })).body).toEqual({ id, ...sign, x: 7, tilt: 2 });
  expect((await call('PATCH', path, { tlit: 2 })).body).toMatchObject({ status: 400, path: ['tlit'] });
  expect((await call('POST', `${W}/things`, { things: [{ ...sign, x: '1' }] })).body.path).toEqual(['things', 0, 'x']);
  expect((await call('DELETE', path)).status).toBe(204);
  for (const method of ['GET', 'PATCH', 'DELETE']) {
    expect(await call(method, path), method).toMatchObject({ status: 404, body: { code: 'thing_not_found' } });
  }
});

test('a fork with another seed keeps the state, and draws differently from then on', async () => {
  const { call, host } = await startServer();
  await host.create({ extends: 'meadow' }, 'w');
  expect((await call('POST', `${W}/fork`, { id: 'other', seed: 99 })).body.seed).toBe(99);
  const states = async (ticks: number) =>
    Promise.all(['w', 'other'].map(async (id) => (await host.step(id, { ticks, observe: {} })).creatures));
  const [same, later] = [await states(0), await states(600)];
  expect(same[0]).toEqual(same[1]);
  expect(later[0]).not.toEqual(later[1]);
});

test('/v1/plugins lists all of it, and the document describes the replies', async () => {
  const { call } = await serveLawn();
  expect((await call('GET', '/v1/plugins')).body.plugins.at(-1)).toMatchObject({
    jsonFields: [{ name: 'lawn.nickname', type: 'json', schema: { type: 'string' } }],
    layers: [
      { name: 'lawn.grass', cell: 10, cellSetting: 'patch' },
      { name: 'lawn.soil', labels: ['clay', 'sand'] },
    ],
    queries: [{ type: 'lawn.distance', returns: { required: ['dx'] } }, { type: 'lawn.crash' }],
    reports: { tallest: { type: 'number' } },
  });
  const operations = operationsOf((await call('GET', '/openapi.yaml')).body);
  const observe = { queries: [DISTANCE], reports: ['lawn'], layers: ['lawn'] };
  for (const [name, path, body] of [
    ['listPlugins', '/v1/plugins'],
    ['stepWorld', `${W}/step`, { ticks: 9, observe }],
    ['queryWorld', `${W}/query`, { queries: [DISTANCE] }],
    ['getStats', `${W}/stats`],
    ['getLayer', `${W}/layers/lawn.grass`],
    ['listThings', `${W}/things`],
  ] as const) {
    const operation = operations.find(({ operationId }) => operationId === name)!;
    const reply = await call(operation.method, path, body);
    expect(reply.status, name).toBe(200);
    expectDocumented(operation, reply, name);
  }
});
