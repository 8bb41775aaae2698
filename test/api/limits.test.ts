import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get, request, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { ServerLimits } from 'wildtick/server';
import type { WebSocket } from 'ws';
import { callerOf, startServer, type Call, type Reply } from '../support/server.ts';
import { upgrade } from './sockets.ts';

const HEAP_MB = 160;
const CAPPED_SERVER = `
  import { definePlugin } from 'wildtick';
  import { createServer } from 'wildtick/server';
  const never = new Int32Array(new SharedArrayBuffer(4));
  const slow = definePlugin({ name: 'slow' }, { step: () => void Atomics.wait(never, 0, 0, 1) });
  const app = await createServer({ catalog: [slow], token: 'full', limits: JSON.parse(process.argv[1]) });
  console.log(await app.listen({ port: 0, host: '127.0.0.1' }));`;
const FULL = { authorization: 'Bearer full' };
const PATIENCE = { timeout: 30_000 };
const EMPTY = { addPlugins: ['perception'] };
const GROUND = ['collision', 'navigation'];

const times = <T>(count: number, item: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => item(n));
const voltiks = (count: number) => ({ creatures: [{ species: 'voltik', count }] });
const pillars = (side: number) =>
  times(side, (z) => times(side, (x) => (x % 3 === 1 && z % 3 === 1 ? '#' : '.')).join(''));
const barrier = (n: number) => ({ type: 'collision.barrier', x: n % 900, z: n / 10, toX: n % 900, toZ: n / 10 + 1 });

/** For each limit, a request that asks for exactly so much of it, given an empty world `a`. */
const ASKS = {
  maxCreatures: (call, count) => call('PUT', '/v1/worlds/b', voltiks(count)),
  maxObstacles: (call, count) => call('PUT', '/v1/worlds/b', { terrain: { scatter: { tree: count - 1, rock: 1 } } }),
  maxTicksPerStep: (call, ticks) => call('POST', '/v1/worlds/a/step', { ticks }),
  maxCommandsPerBatch: (call, count) =>
    call('POST', '/v1/worlds/a/commands', { commands: times(count, () => ({ type: 'world.remove', creature: 1 })) }),
  maxQueriesPerBatch: (call, count) => {
    const queries = times(count, () => ({ type: 'perception.sees', creature: 1 }));
    return call('POST', '/v1/worlds/a/query', { queries });
  },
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

async function startCappedServer(limits: Partial<ServerLimits>) {
  const flags = [`--max-old-space-size=${HEAP_MB}`, '--input-type=module', '--eval', CAPPED_SERVER];
  const child = spawn(process.execPath, [...flags, JSON.stringify(limits)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const url = String(await once(child.stdout, 'data')).trim();
  const call: Call = (method, path, body, headers = FULL) => callerOf(url)(method, path, body, headers);
  return { url, call, stop: () => void child.kill() };
}

/** One server for the tests of a group, so that each also has to live with what the others have left in its heap. */
function sharedCappedServer(limits: Partial<ServerLimits> = {}) {
  const server = {} as Awaited<ReturnType<typeof startCappedServer>>;
  beforeAll(async () => Object.assign(server, await startCappedServer(limits)).stop);
  afterEach(async () => {
    for (const { id } of (await server.call('GET', '/v1/worlds')).body.worlds)
      await server.call('DELETE', `/v1/worlds/${id}`);
  });
  return server;
}

/** The first reply that is not a success, or the last of `most`. */
async function untilRefused(most: number, ask: () => Promise<Reply>): Promise<Reply> {
  let reply = await ask();
  for (let n = 1; n < most && reply.status < 300; n++) reply = await ask();
  return reply;
}

test.each(Object.entries(ASKS))('%s is met exactly, and one more is refused by name', async (name, ask) => {
  const { call, host } = await startServer({ limits: { [name]: 20 } });
  await host.create(EMPTY, 'a');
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
  await vi.waitUntil(async () => (await open()).status === 101, PATIENCE);
});

test('a reply that has just been sent does not count against the next', async () => {
  const { host, url } = await startServer({ limits: { maxPendingBytes: 30_000 } });
  await host.create(voltiks(60), 'a');
  // Both arrive in one read, so the second is ready before the server has heard that the first has gone.
  const ask = (connection: string): string =>
    `GET /v1/worlds/a/creatures HTTP/1.1\r\nHost: localhost\r\nConnection: ${connection}\r\n\r\n`;
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write(ask('keep-alive') + ask('close'));
  const replies = await text(socket);
  expect(replies.match(/HTTP\/1.1 \d+/g)).toEqual(['HTTP/1.1 200', 'HTTP/1.1 200']);
  expect(replies.length).toBeGreaterThan(2 * 16 * 1024);
});

test('a burst on one socket that is larger than maxPendingBytes waits its turn', async () => {
  const { host, url } = await startServer({ limits: { maxPendingBytes: 3_000_000 } });
  await host.create(voltiks(100), 'a');
  const { socket } = await upgrade(`${url}/v1/worlds/a/stream?ids=`);
  const answers: object[] = [];
  socket.on('message', (data) => String(data).includes('"id":7') && answers.push(JSON.parse(String(data))));
  times(12, () => socket.send(JSON.stringify({ type: 'step', id: 7, ticks: 300 }).padEnd(600_000)));
  await vi.waitUntil(() => answers.length === 12, PATIENCE);
  expect(answers).toMatchObject(times(12, (n) => ({ ok: true, tick: 300 * (n + 1) })));
});

/** Keeps the world `a` in a step that will not end by itself. */
async function occupy(call: Call): Promise<void> {
  await call('PUT', '/v1/worlds/a', { plugins: ['slow'] });
  void call('POST', '/v1/worlds/a/step', { ticks: 1_000_000 }).catch(() => {});
  await vi.waitUntil(async () => (await call('GET', '/v1/worlds/a')).body.tick > 0, PATIENCE);
}

describe(`in a heap of ${HEAP_MB} MB, under the default limits`, () => {
  const server = sharedCappedServer();

  test('what is just above a default limit is refused, and the server goes on', async () => {
    const { call } = server;
    await call('PUT', '/v1/worlds/a', EMPTY);
    const { limits } = (await call('GET', '/v1/server')).body;
    // So many commands would meet maxBodyBytes first, so maxBodyObjects is tried below.
    for (const [name, ask] of Object.entries(ASKS).filter(([name]) => name !== 'maxBodyObjects')) {
      expectRefusal(await ask(call, limits[name] + 1), name);
    }

    const nested = (depth: number): string => '['.repeat(depth) + ']'.repeat(depth);
    const keys = (first: number, count: number): string => `{${times(count, (n) => `"k${first + n}":0`).join()}}`;
    const laughs = times(30, (n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`).join('\n');
    for (const [path, body, limit] of [
      ['', `k0: &k0 [1]\n${laughs}`, 'at most 1000000 values'],
      ['', `creatures: ${nested(64)}`, 'at most 64 deep'],
      ['', nested(100_000), 'at most 64 deep'],
      ['/a/step', `{"commands": ${nested(64)}}`, 'at most 64 deep'],
      ['/a/step', nested(400_000), 'more than 64 levels'],
      ['/a/step', keys(0, 1_200_000), 'at most 100000 different keys'],
      ['/a/step', `[${times(3, () => keys(0, 50_000)).join()}]`, 'at most 100000 different keys'],
      ['/a/step', `[${times(2000, (n) => keys(n, 100)).join()}]`, 'at most 100000 different keys'],
      ['/a/step', `{"commands": [${'{},'.repeat(5_000_000)}{}]}`, 'maxBodyObjects'],
    ] as const) {
      expectRefusal(await call('POST', `/v1/worlds${path}`, body), limit);
    }
    expect((await call('PUT', '/v1/worlds/b', voltiks(100_000))).status).toBe(201);
    expect((await call('POST', '/v1/worlds/b/step')).body.tick).toBe(1);
  });

  test('large batches behind a long step get 429, and small calls go on', async () => {
    const { call } = server;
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

  test('stalled downloads end in 429, hold up no write, and give their room back', async () => {
    const { call, url } = server;
    await call('PUT', '/v1/worlds/a', voltiks(100_000));
    const stalled: IncomingMessage[] = [];
    onTestFinished(() => stalled.forEach((reply) => reply.destroy()));
    for (const path of ['snapshot', 'creatures?limit=50000']) {
      while (stalled.length < 30 && stalled.at(-1)?.statusCode !== 429) {
        stalled.push((await once(get(`${url}/v1/worlds/a/${path}`, { headers: FULL }), 'response'))[0]);
      }
      expect(stalled.at(-1)!.statusCode).toBe(429);
      expect((await call('POST', '/v1/worlds/a/step')).status).toBe(200);
      expect((await call('GET', '/v1/worlds/a/creatures?limit=10')).status).toBe(200);
      for (const reply of stalled.splice(0)) reply.destroy();
      await vi.waitUntil(async () => (await call('GET', '/v1/worlds/a/snapshot')).status === 200, PATIENCE);
    }
  });

  test('uploads are bounded by maxSnapshotBytes, alone and together', async () => {
    const { call, url } = server;
    const { limits } = (await call('GET', '/v1/server')).body;
    const upload = (headers: object) => {
      const outgoing = request(`${url}/v1/worlds/a/snapshot`, { method: 'PUT', headers: { ...FULL, ...headers } });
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

  test('large messages of many sockets behind a long step get server_busy', async () => {
    const { call, url } = server;
    await occupy(call);
    const message = JSON.stringify({
      type: 'step',
      commands: times(25_000, () => ({ type: 'world.remove', creature: 1 })),
    });
    const open = async (): Promise<WebSocket> => (await upgrade(`${url}/v1/worlds/a/stream?ids=`, FULL)).socket;
    const sockets = await Promise.all(times(60, open));
    const refusalOn = (socket: WebSocket) =>
      new Promise((resolve) =>
        socket.on('message', (data) => String(data).includes('"error"') && resolve(JSON.parse(String(data)))),
      );
    for (const socket of sockets) socket.send(message);
    expect(await Promise.race(sockets.map(refusalOn))).toMatchObject({
      code: 'server_busy',
      message: expect.stringContaining('maxPendingBytes'),
    });
    expect((await call('PUT', '/v1/worlds/b', { seed: 2 })).status).toBe(201);
  });

  test('players are refused at maxPlayers, maxPlayerSockets and their rate, with the most rights', async () => {
    const { call, url } = server;
    await call('PUT', '/v1/worlds/a', voltiks(1000));
    const rights = JSON.stringify({ creatures: times(1000, (n) => n + 1), commands: ['world.remove'], radius: 1000 });
    const { token } = (await call('POST', '/v1/worlds/a/players', rights)).body;
    expectRefusal(await untilRefused(1000, () => call('POST', '/v1/worlds/a/players', rights)), 'maxPlayers');
    const own = { authorization: `Bearer ${token}` };
    const tries = await Promise.all(times(5, () => upgrade(`${url}/v1/worlds/a/stream`, own)));
    expectRefusal(tries.sort((a, b) => a.status - b.status)[4]!, 'maxPlayerSockets');
    const commands = times(201, () => ({ type: 'world.remove', creature: 1 }));
    expectRefusal(await call('POST', '/v1/worlds/a/commands', { commands }, own), 'maxPlayerMessagesPerSecond');
    expect((await call('POST', '/v1/worlds/a/commands', '{}'.padEnd(2 ** 16 + 1), own)).status).toBe(413);
  });

  test('a lockstep task is refused when its worlds or its observations are too many, and leaves nothing', async () => {
    const task = {
      scenario: voltiks(2000),
      action: { command: { type: 'movement.drive' }, arguments: ['x', 'z'] },
      observe: { nearby: { of: ['creatures', 'things', 'obstacles', 'walls'], radius: 1000, limit: 256 } },
    };
    const { socket } = await upgrade(`${server.url}/v1/lockstep`, FULL);
    const ask = async (message: string | Float64Array): Promise<string> => {
      socket.send(message);
      return String((await once(socket, 'message'))[0]);
    };
    expect(await ask(JSON.stringify({ type: 'open', task, worlds: 1001 }))).toContain('maxWorldsPerStep');
    expect(await ask(JSON.stringify({ type: 'open', task, worlds: 2 }))).toContain('"ready"');
    expect(await ask(Float64Array.of(1, 2))).toContain('maxCreaturesPerReply');
    socket.close();
    await vi.waitUntil(async () => (await server.call('GET', '/v1/worlds')).body.worlds.length === 0, PATIENCE);
  });
});

describe(`in a heap of ${HEAP_MB} MB, with maxMemoryBytes at 100 MB`, () => {
  const server = sharedCappedServer({ maxMemoryBytes: 100_000_000 });

  test.each([
    ['small worlds', { extends: 'meadow' }],
    ['creatures', voltiks(50_000)],
    ['obstacles', { terrain: { halfSize: 1000, scatter: { tree: 20_000 } } }],
    ['walls', { addPlugins: GROUND, terrain: { tiles: { rows: pillars(120) } }, ...voltiks(20) }],
    ['barriers', { addPlugins: GROUND, terrain: { halfSize: 1000 }, things: times(5000, barrier) }],
  ])('maxMemoryBytes is met before %s fill it', async (_, scenario) => {
    const { call } = server;
    expectRefusal(await untilRefused(1000, () => call('POST', '/v1/worlds', scenario)), 'maxMemoryBytes');
    expect((await call('GET', '/health')).status).toBe(200);
  });
});

describe(`in a heap of ${HEAP_MB} MB, under low limits`, () => {
  const server = sharedCappedServer({
    maxWorlds: 200,
    maxSockets: 200,
    maxQueuedWrites: 100,
    maxMessagesPerSecond: 10,
    maxCreaturesPerReply: 20_000,
  });

  test('the answers to queries are refused at maxCreaturesPerReply', async () => {
    const { call } = server;
    const species = { voltik: { perception: { range: 1000, fieldOfView: 6.3 } } };
    await call('PUT', '/v1/worlds/a', { plugins: ['perception'], species, ...voltiks(30_000) });
    const queries = times(1000, () => ({ type: 'perception.sees', creature: 1 }));
    expectRefusal(await call('POST', '/v1/worlds/a/query', { queries }), 'maxCreaturesPerReply');
    const { body } = await call('POST', '/v1/worlds/a/step', { observe: { ids: [], queries } });
    expect([body.tick, body.queries[0].ok, body.queries[999].code]).toEqual([1, true, 'limit_exceeded']);
  });

  test('the write after maxQueuedWrites is refused', async () => {
    const { call } = server;
    await occupy(call);
    const replies = times(101, () => call('POST', '/v1/worlds/a/commands', { commands: [] }));
    expectRefusal(await Promise.race(replies), 'maxQueuedWrites');
    await call('DELETE', '/v1/worlds/a');
    expect((await Promise.all(replies)).filter(({ status }) => status === 429)).toHaveLength(1);
  });

  test('a socket is closed at maxMessageBytes, maxMessagesPerSecond and maxSocketBacklogBytes', async () => {
    const { call, url } = server;
    await call('PUT', '/v1/worlds/a', voltiks(500));
    const closeCodeAfter = async (query: string, act: (socket: WebSocket) => unknown): Promise<number> => {
      const { socket } = await upgrade(`${url}/v1/worlds/a/stream?${query}`, FULL);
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

  test('worlds and sockets are refused at their limits', async () => {
    const { call, url } = server;
    await call('PUT', '/v1/worlds/a', { extends: 'meadow' });
    expectRefusal(await untilRefused(200, () => call('POST', '/v1/worlds/a/fork')), 'maxWorlds');
    const tries = await Promise.all(times(201, () => upgrade(`${url}/v1/worlds/a/stream`, FULL)));
    const refused = tries.filter(({ status }) => status !== 101);
    expect(refused).toHaveLength(1);
    expectRefusal(refused[0]!, 'maxSockets');
    expect((await call('POST', '/v1/worlds/a/step')).body.tick).toBe(1);
  });
});

test(`in a heap of ${HEAP_MB} MB, history and events stay within their limits, and so do requests`, async () => {
  const limits = { maxHistoryBytes: 2_000_000, maxKeptEvents: 100, checkpointTicks: 1, maxRequestsPerSecond: 4 };
  const { call, stop } = await startCappedServer(limits);
  onTestFinished(stop);
  await call('PUT', '/v1/worlds/a', voltiks(2000));
  await call('POST', '/v1/worlds/a/step', { ticks: 600, commands: [{ type: 'flee.alarm', x: 0, z: 0, radius: 999 }] });
  expect((await call('GET', '/v1/worlds/a/stats')).body.historyBytes).toBeLessThanOrEqual(limits.maxHistoryBytes);
  expect((await call('GET', '/v1/worlds/a/events')).body.events).toHaveLength(limits.maxKeptEvents);
  expectRefusal(await untilRefused(1000, () => call('GET', '/v1/worlds')), 'maxRequestsPerSecond');
});
