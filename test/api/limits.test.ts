import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get, request, type IncomingMessage } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { ServerLimits } from 'wildtick/server';
import type { WebSocket } from 'ws';
import { callerOf, startServer, type Call, type Reply } from '../support/server.ts';
import { upgrade } from './sockets.ts';

const HEAP_MB = 160;
const CAPPED_SERVER = `
  import { createServer } from 'wildtick/server';
  const app = await createServer({ limits: JSON.parse(process.argv[1]) });
  console.log(await app.listen({ port: 0, host: '127.0.0.1' }));`;

const times = <T>(count: number, item: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => item(n));
const voltiks = (count: number) => ({ creatures: [{ species: 'voltik', count }] });

/** For each limit, a request that asks for exactly so much of it, given an empty world `a`. */
const ASKS = {
  maxCreatures: (call, count) => call('PUT', '/v1/worlds/b', voltiks(count)),
  maxObstacles: (call, count) => call('PUT', '/v1/worlds/b', { terrain: { scatter: { tree: count - 1, rock: 1 } } }),
  maxTicksPerStep: (call, ticks) => call('POST', '/v1/worlds/a/step', { ticks }),
  maxCommandsPerBatch: (call, count) =>
    call('POST', '/v1/worlds/a/commands', { commands: times(count, () => ({ type: 'world.remove', creature: 1 })) }),
  maxWorldsPerStep: (call, count) => call('POST', '/v1/step', { worlds: times(count, (n) => ({ id: `w${n}` })) }),
  maxCreaturesPerReply: (call, count) => call('GET', `/v1/worlds/a/creatures?limit=${count}`),
  maxBodyBytes: (call, bytes) => call('POST', '/v1/worlds/a/step', '{}'.padEnd(bytes)),
  maxBodyObjects: (call, count) =>
    call('POST', '/v1/worlds/a/commands', {
      commands: times(count - 2, () => ({ type: 'world.remove', creature: 1 })),
    }),
  maxYamlBytes: (call, bytes) => call('PUT', '/v1/worlds/b', 'seed: 1'.padEnd(bytes)),
} satisfies { [Name in keyof ServerLimits]?: (call: Call, amount: number) => Promise<Reply> };

function expectRefusal({ status, body }: Pick<Reply, 'status' | 'body'>, limit: string): void {
  expect([400, 413, 429], limit).toContain(status);
  expect(body.detail).toContain(limit);
}

async function startCappedServer(limits: Partial<ServerLimits> = {}) {
  const flags = [`--max-old-space-size=${HEAP_MB}`, '--input-type=module', '--eval', CAPPED_SERVER];
  const child = spawn(process.execPath, [...flags, JSON.stringify(limits)], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const url = String(await once(child.stdout, 'data')).trim();
  return { url, call: callerOf(url) };
}

/** The first reply that is not a success, or the last of `most`. */
async function untilRefused(most: number, ask: () => Promise<Reply>): Promise<Reply> {
  let reply = await ask();
  for (let n = 1; n < most && reply.status < 300; n++) reply = await ask();
  return reply;
}

test.each(Object.entries(ASKS))('%s is met exactly, and one more is refused by name', async (name, ask) => {
  const { call, host } = await startServer({ limits: { [name]: 20 } });
  await host.create({}, 'a');
  expect((await ask(call, 20)).status).toBeLessThan(300);
  const before = await host.list();
  expectRefusal(await ask(call, 21), name);
  expect(await host.list()).toEqual(before);
});

test('maxWorlds holds however a world is made, and replacing one needs no room', async () => {
  const { call, host } = await startServer({ limits: { maxWorlds: 1 } });
  await host.create({}, 'a');
  expectRefusal(await call('POST', '/v1/worlds'), 'maxWorlds');
  expectRefusal(await call('POST', '/v1/worlds/a/fork'), 'maxWorlds');
  expectRefusal(await call('PUT', '/v1/worlds/b/snapshot', await host.snapshot('a')), 'maxWorlds');
  expectRefusal(await call('PUT', '/v1/worlds/b/recording', await host.recording('a')), 'maxWorlds');
  expect((await call('PUT', '/v1/worlds/a')).status).toBe(201);
});

test('maxMemoryBytes counts all worlds together, and deleting one makes room', async () => {
  const { call } = await startServer({ limits: { maxMemoryBytes: 30_000_000 } });
  const statuses: number[] = [];
  for (let n = 0; n < 8; n++) statuses.push((await call('PUT', `/v1/worlds/w${n}`, voltiks(5000))).status);
  expect(statuses[0]).toBe(201);
  expectRefusal(await call('PUT', '/v1/worlds/more', voltiks(5000)), 'maxMemoryBytes');
  await call('DELETE', '/v1/worlds/w0');
  expect((await call('PUT', '/v1/worlds/more', voltiks(5000))).status).toBe(201);
});

test('a snapshot is bounded by maxSnapshotBytes, and not by maxBodyBytes', async () => {
  const { host } = await startServer();
  const snapshot = await host.snapshot((await host.create({})).id);
  const { call } = await startServer({ limits: { maxSnapshotBytes: snapshot.length, maxBodyBytes: 10 } });
  expect((await call('PUT', '/v1/worlds/a/snapshot', snapshot)).status).toBe(201);
  expectRefusal(await call('PUT', '/v1/worlds/a/snapshot', Buffer.alloc(snapshot.length + 1)), 'maxSnapshotBytes');
});

test('maxRequestsPerSecond refuses the next request, until the second is over', async () => {
  const { call } = await startServer({ limits: { maxRequestsPerSecond: 3 } });
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  for (let n = 0; n < 3; n++) expect((await call('GET', '/v1/worlds')).status).toBe(200);
  const refused = await call('GET', '/v1/worlds');
  expectRefusal(refused, 'maxRequestsPerSecond');
  expect(refused.headers['retry-after']).toBe('1');
  expect((await call('GET', '/health')).status).toBe(200);
  vi.setSystemTime(Date.now() + 1001);
  expect((await call('GET', '/v1/worlds')).status).toBe(200);
});

test('maxSockets holds for upgrades that arrive together, and a closed socket makes room', async () => {
  const { host, url } = await startServer({ limits: { maxSockets: 2 } });
  await host.create({}, 'a');
  const open = () => upgrade(`${url}/v1/worlds/a/stream`);
  const tries = (await Promise.all(times(4, open))).sort((a, b) => a.status - b.status);
  expect(tries.map(({ status }) => status)).toEqual([101, 101, 429, 429]);
  expectRefusal(tries[3]!, 'maxSockets');
  tries[0]!.socket.close();
  await vi.waitUntil(async () => (await open()).status === 101, { timeout: 30_000 });
});

test(`in a heap of ${HEAP_MB} MB, what is just above a default limit is refused, and the server goes on`, async () => {
  const { call } = await startCappedServer();
  await call('PUT', '/v1/worlds/a');
  const { limits } = (await call('GET', '/v1/server')).body;
  // So many commands would meet maxBodyBytes first, so maxBodyObjects is tried below.
  for (const [name, ask] of Object.entries(ASKS).filter(([name]) => name !== 'maxBodyObjects')) {
    expectRefusal(await ask(call, limits[name] + 1), name);
  }

  const nested = (depth: number): string => '['.repeat(depth) + ']'.repeat(depth);
  const laughs = times(30, (n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`).join('\n');
  for (const [path, body, limit] of [
    ['', `k0: &k0 [1]\n${laughs}`, 'at most 1000000 values'],
    ['', `creatures: ${nested(64)}`, 'at most 64 deep'],
    ['', nested(100_000), 'at most 64 deep'],
    ['/a/step', `{"commands": ${nested(64)}}`, 'at most 64 deep'],
    ['/a/step', nested(400_000), 'more than 64 levels'],
    ['/a/step', `{${times(1_200_000, (n) => `"k${n}":0`).join()}}`, 'at most 100000 different keys'],
    ['/a/step', `{"commands": [${'{},'.repeat(5_000_000)}{}]}`, 'maxBodyObjects'],
  ] as const) {
    expectRefusal(await call('POST', `/v1/worlds${path}`, body), limit);
  }
  expect((await call('PUT', '/v1/worlds/b', voltiks(100_000))).status).toBe(201);
  expect((await call('POST', '/v1/worlds/b/step')).body.tick).toBe(1);
});

test.each([
  ['small worlds', { extends: 'meadow' }],
  ['creatures', voltiks(50_000)],
  ['obstacles', { terrain: { halfSize: 1000, scatter: { tree: 20_000 } } }],
])(`in a heap of ${HEAP_MB} MB, maxMemoryBytes is met before %s fill it`, async (_, scenario) => {
  const { call } = await startCappedServer({ maxMemoryBytes: 100_000_000 });
  expectRefusal(await untilRefused(1000, () => call('POST', '/v1/worlds', scenario)), 'maxMemoryBytes');
  expect((await call('GET', '/health')).status).toBe(200);
});

test(`in a heap of ${HEAP_MB} MB, worlds, sockets and requests are refused at their limits`, async () => {
  const { call, url } = await startCappedServer({ maxWorlds: 200, maxSockets: 200 });
  await call('PUT', '/v1/worlds/a', { extends: 'meadow' });
  expectRefusal(await untilRefused(200, () => call('POST', '/v1/worlds/a/fork')), 'maxWorlds');
  const tries = await Promise.all(times(201, () => upgrade(`${url}/v1/worlds/a/stream`)));
  const refused = tries.filter(({ status }) => status !== 101);
  expect(refused).toHaveLength(1);
  expectRefusal(refused[0]!, 'maxSockets');
  expect((await call('POST', '/v1/worlds/a/step')).body.tick).toBe(1);

  const hurried = await startCappedServer({ maxRequestsPerSecond: 3 });
  expectRefusal(await untilRefused(200, () => hurried.call('GET', '/v1/worlds')), 'maxRequestsPerSecond');
});

/** Keeps the world `a` in a step that will not end by itself. */
async function occupy(call: Call): Promise<void> {
  await call('PUT', '/v1/worlds/a', voltiks(20_000));
  void call('POST', '/v1/worlds/a/step', { ticks: 1_000_000 }).catch(() => {});
  await vi.waitUntil(async () => (await call('GET', '/v1/worlds/a')).body.tick > 0, { timeout: 30_000 });
}

test(`in a heap of ${HEAP_MB} MB, large batches behind a long step get 429, and small calls go on`, async () => {
  const { call } = await startCappedServer();
  await occupy(call);
  const batch = JSON.stringify({ commands: times(100_000, () => ({ type: 'world.remove', creature: 1 })) });
  const replies = times(40, () => call('POST', '/v1/worlds/a/commands', batch));
  const first = await Promise.race(replies);
  expect(first).toMatchObject({ status: 429, headers: { 'retry-after': '1' }, body: { code: 'server_busy' } });
  expectRefusal(first, 'maxPendingBytes');
  expect((await call('PUT', '/v1/worlds/b', { seed: 2 })).status).toBe(201);

  await call('DELETE', '/v1/worlds/a');
  await Promise.all(replies);
  expect((await call('POST', '/v1/worlds/b/commands', batch)).status).toBe(200);
});

test(`in a heap of ${HEAP_MB} MB, the write after maxQueuedWrites is refused`, async () => {
  const { call } = await startCappedServer({ maxQueuedWrites: 100 });
  await occupy(call);
  const replies = times(101, () => call('POST', '/v1/worlds/a/commands', { commands: [] }));
  expectRefusal(await Promise.race(replies), 'maxQueuedWrites');
  await call('DELETE', '/v1/worlds/a');
  expect((await Promise.all(replies)).filter(({ status }) => status === 429)).toHaveLength(1);
});

test(`in a heap of ${HEAP_MB} MB, stalled downloads end in 429, hold up no write, and give their room back`, async () => {
  const { call, url } = await startCappedServer();
  await call('PUT', '/v1/worlds/a', voltiks(100_000));
  const stalled: IncomingMessage[] = [];
  onTestFinished(() => stalled.forEach((reply) => reply.destroy()));
  for (const path of ['snapshot', 'creatures?limit=50000']) {
    while (stalled.length < 30 && stalled.at(-1)?.statusCode !== 429) {
      stalled.push((await once(get(`${url}/v1/worlds/a/${path}`), 'response'))[0]);
    }
    expect(stalled.at(-1)!.statusCode).toBe(429);
    expect((await call('POST', '/v1/worlds/a/step')).status).toBe(200);
    expect((await call('GET', '/v1/worlds/a/creatures?limit=10')).status).toBe(200);
    for (const reply of stalled.splice(0)) reply.destroy();
    await vi.waitUntil(async () => (await call('GET', '/v1/worlds/a/snapshot')).status === 200, { timeout: 30_000 });
  }
});

test(`in a heap of ${HEAP_MB} MB, uploads are bounded by maxSnapshotBytes, alone and together`, async () => {
  const { call, url } = await startCappedServer();
  const { limits } = (await call('GET', '/v1/server')).body;
  const upload = (headers: object) => {
    const outgoing = request(`${url}/v1/worlds/a/snapshot`, { method: 'PUT', headers: { ...headers } });
    onTestFinished(() => void outgoing.destroy());
    outgoing.on('error', () => {}).write(Buffer.alloc(1_000_000));
    return new Promise((resolve) => outgoing.on('response', ({ statusCode }) => resolve(statusCode)));
  };
  expect(await upload({ 'content-length': limits.maxSnapshotBytes + 1 })).toBe(413);
  // Larger than the heap, and within the limit: it is read, and found to be no snapshot.
  expect((await call('PUT', '/v1/worlds/a/snapshot', Buffer.alloc(200_000_000))).body.code).toBe('invalid_snapshot');
  expect(await Promise.race(times(2, () => upload({ 'content-length': limits.maxSnapshotBytes })))).toBe(429);
  expect(await upload({ 'transfer-encoding': 'chunked' })).toBe(429);
  expect((await call('PUT', '/v1/worlds/b', { seed: 2 })).status).toBe(201);
});

test(`in a heap of ${HEAP_MB} MB, a socket is closed at maxMessageBytes, maxMessagesPerSecond and maxSocketBacklogBytes`, async () => {
  const { call, url } = await startCappedServer({ maxMessagesPerSecond: 10 });
  await call('PUT', '/v1/worlds/a', voltiks(500));
  const closeCodeAfter = async (query: string, act: (socket: WebSocket) => unknown): Promise<number> => {
    const { socket } = await upgrade(`${url}/v1/worlds/a/stream?${query}`);
    const closed = once(socket, 'close');
    await act(socket);
    return (await closed)[0];
  };
  expect(await closeCodeAfter('ids=', (socket) => socket.send(' '.repeat(2 ** 20 + 1)))).toBe(1009);
  expect(await closeCodeAfter('ids=', (socket) => times(1000, () => socket.send('{}')))).toBe(1008);
  const readLate = async (socket: WebSocket): Promise<void> => {
    socket.pause();
    await call('POST', '/v1/worlds/a/step', { ticks: 1000 });
    socket.resume();
  };
  expect(await closeCodeAfter('every=1', readLate)).toBe(1013);
});

test(`in a heap of ${HEAP_MB} MB, history and events stay within maxHistoryBytes and maxKeptEvents`, async () => {
  const limits = { maxHistoryBytes: 2_000_000, maxKeptEvents: 100, checkpointTicks: 1 };
  const { call } = await startCappedServer(limits);
  await call('PUT', '/v1/worlds/a', voltiks(2000));
  await call('POST', '/v1/worlds/a/step', { ticks: 600, commands: [{ type: 'flee.alarm', x: 0, z: 0, radius: 999 }] });
  expect((await call('GET', '/v1/worlds/a/stats')).body.historyBytes).toBeLessThanOrEqual(limits.maxHistoryBytes);
  expect((await call('GET', '/v1/worlds/a/events')).body.events).toHaveLength(limits.maxKeptEvents);
});
