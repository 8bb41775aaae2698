import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openStream, type ClientError, type Stream, type StreamEvent, type StreamOptions } from 'wildtick/client';
import { createServer } from 'wildtick/server';
import { WebSocket } from 'ws';
import { serveWorld, TRIO } from '../api/stream/test-socket.ts';
import type { TestServer } from '../support/server.ts';

const SPARKLING = { ...TRIO, addPlugins: ['sparks'] };
const SPAWN = { type: 'world.spawn', species: 'embrix' };

function watch({ url }: { url: string }, options: Partial<StreamOptions> = {}): Stream {
  const stream = openStream({ url, world: 'w', rate: 240, ...options });
  onTestFinished(() => stream.close());
  return stream;
}

const nextError = (stream: Stream): Promise<ClientError> => new Promise((resolve) => stream.on('error', resolve));

/** Cuts the server's sockets off, and waits until the stream knows. */
async function cutOff({ app }: TestServer, stream: Stream): Promise<void> {
  for (const socket of app.websocketServer.clients) socket.terminate();
  await nextError(stream);
}

describe.each(['binary', 'json'] as const)('a %s stream', (format) => {
  test('shows creatures and things as typed columns, and as objects on request', async () => {
    const server = await serveWorld(SPARKLING);
    const stream = watch(server, { format, fields: ['species', 'sparks'] });
    await stream.step({ ticks: 5 });
    const { creatures, things, epoch } = await stream.until(({ tick }) => tick === 5);
    expect(epoch).toBe(stream.hello!.world.epoch);
    expect(creatures.ids).toEqual(Float64Array.of(1, 2, 3));
    expect(creatures.columns['sparks.count']).toEqual(Float64Array.of(-15, -15, -15));
    expect(creatures.columns['sparks.friend']).toEqual(Float64Array.of(0, 1, 2));
    expect(creatures.columns.x).toBeUndefined();
    const { sparks } = (await server.host.creature('w', 2)) as { sparks: object };
    expect(creatures.get(2)).toEqual({ id: 2, species: 'voltik', sparks: { ...sparks, heat: expect.closeTo(0.5) } });
    expect([0, 1, 3, 4].map((id) => creatures.indexOf(id))).toEqual([-1, 0, 2, -1]);
    expect(creatures.get(4)).toBeUndefined();
    expect(things['sparks.ember']!.rows()).toMatchObject([{ type: 'sparks.ember', age: 2 }]);
  });

  test('goes on when a plugin writes numbers that are not finite', async () => {
    const stream = watch(await serveWorld(SPARKLING), { format });
    await stream.step({ ticks: 0, commands: [{ type: 'sparks.spoil' }] });
    const { creatures } = await stream.until((frame) => frame.creatures.columns['sparks.heat']![0] !== 0);
    expect([...creatures.columns['sparks.heat']!]).toEqual([NaN, format === 'binary' ? Infinity : NaN, 0]);
  });

  test('starts whole after a drop, resumes its events, and counts those that a reset took', async () => {
    const server = await serveWorld();
    const stream = watch(server, { format });
    const events: StreamEvent[] = [];
    const states: string[] = [];
    stream.on('event', (event) => events.push(event));
    stream.on('state', (state) => states.push(state));
    await stream.send(SPAWN);
    await stream.until(({ seq }) => seq === 1);
    await cutOff(server, stream);
    await server.host.send('w', [{ type: 'world.remove', creature: 2 }]);
    expect((await stream.until(({ seq }) => seq === 2)).creatures.ids).toEqual(Float64Array.of(1, 3, 4));

    await cutOff(server, stream);
    // Both are queued before the stream can be back.
    const [, { epoch }] = await Promise.all([
      server.host.send('w', [{ type: 'world.remove', creature: 3 }]),
      server.host.reset('w'),
    ]);
    const frame = await stream.until((latest) => latest.epoch === epoch);
    expect(frame.creatures.rows()).toMatchObject(TRIO.creatures);
    expect(frame.missed).toBe(1);
    expect(events.map(({ type, seq }) => [seq, type])).toEqual([
      [1, 'world.spawned'],
      [2, 'world.removed'],
    ]);
    expect(states).toEqual(['open', 'reconnecting', 'open', 'reconnecting', 'open']);
    expect(stream.error).toBeUndefined();
  });
});

describe('a stream', () => {
  test('acknowledges its frames, and never changes one that it has handed out', async () => {
    const server = await serveWorld({ extends: 'meadow' });
    await server.host.step('w', { ticks: 300 });
    const stream = watch(server, { window: 1 });
    const first = await stream.until();
    const copy = first.creatures.rows();
    for (let n = 0; n < 10; n++) {
      const { tick } = await stream.step({ ticks: 3 });
      await stream.until((frame) => frame.tick === tick);
    }
    expect(stream.frame!.creatures.rows()).not.toEqual(copy);
    expect(first.creatures.rows()).toEqual(copy);
  });

  test('resolves a command with its result, and rejects a malformed one', async () => {
    const stream = watch(await serveWorld());
    expect(await stream.send(SPAWN)).toEqual({ ok: true, ids: [4], appliedTick: 0 });
    expect(await stream.send({ type: 'sleep.start', creature: 9 })).toMatchObject({ code: 'creature_not_found' });
    await expect(stream.send({ type: 'sleep.strat' })).rejects.toMatchObject({ code: 'invalid_command' });
    await expect(stream.send({ type: 'sleep.start', creature: 1n })).rejects.toThrow('BigInt');
    expect(stream.state).toBe('open');
  });

  test('never sends a command late, but does apply a subscription that was made while it was down', async () => {
    const server = await serveWorld();
    const stream = watch(server, { ids: [1] });
    await stream.until();
    await cutOff(server, stream);
    await expect(stream.send(SPAWN)).rejects.toMatchObject({ code: 'not_connected' });
    await stream.subscribe({ species: ['voltik'] });
    await stream.until(({ creatures }) => creatures.count === 2);
    expect((await server.host.info('w')).creatureCount).toBe(3);
  });

  test('opens and comes back with more ids than fit in a URL, and shows no frame without them', async () => {
    const server = await serveWorld();
    const stream = watch(server, { ids: Array.from({ length: 5000 }, (_, n) => n + 2) });
    const counts = new Set<number>();
    stream.on('frame', ({ creatures }) => counts.add(creatures.count));
    await stream.until();
    await cutOff(server, stream);
    await server.host.send('w', [SPAWN]);
    expect((await stream.until(({ seq }) => seq === 1)).events).toMatchObject([{ creature: 4 }]);
    expect([...counts]).toEqual([2, 3]);
  });

  test('comes back with the last filters that the server took', async () => {
    const server = await serveWorld();
    const stream = watch(server);
    await stream.subscribe({ ids: [2], fields: ['x'] });
    await expect(stream.subscribe({ fields: ['y'] })).rejects.toMatchObject({ code: 'invalid_filter' });
    await cutOff(server, stream);
    const { tick } = await server.host.step('w', {});
    expect((await stream.until((frame) => frame.tick === tick)).creatures.rows()).toEqual([{ id: 2, x: 10 }]);
  });

  test.each([
    ['a damaged frame', Buffer.from([1, 1, 1, 1, 1, 1, 1, 1])],
    ['text that is not JSON', '<html>'],
    ['a frame without creatures', '{"type":"tick"}'],
    ['null', 'null'],
  ])('reports %s, and recovers on a new socket', async (_, data) => {
    const server = await serveWorld();
    const stream = watch(server);
    await stream.until();
    for (const socket of server.app.websocketServer.clients) socket.send(data);
    expect(await nextError(stream)).toMatchObject({ name: 'ClientError', code: 'invalid_frame' });
    await server.host.step('w', {});
    await stream.until(({ tick }) => tick === 1);
  });

  test('passes over a message of a type that it does not know', async () => {
    const server = await serveWorld();
    const stream = watch(server, { reconnect: false });
    await stream.until();
    for (const socket of server.app.websocketServer.clients) socket.send('{"type":"news","creatures":[]}');
    expect(await stream.step()).toMatchObject({ tick: 1 });
  });

  test('probes a quiet server without changing its view, and leaves one that does not answer', async () => {
    const server = await serveWorld();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const stream = watch(server, { ids: [2] });
    await stream.until();
    const probe = once([...server.app.websocketServer.clients].at(-1)!, 'message');
    vi.advanceTimersByTime(30_000);
    expect(JSON.parse((await probe)[0])).toMatchObject({ type: 'subscribe', ids: [2] });
    await stream.step({ ticks: 0 });
    vi.advanceTimersByTime(44_000);
    expect(stream.state).toBe('open');
    vi.advanceTimersByTime(1000);
    expect([stream.state, stream.error!.message]).toEqual(['reconnecting', 'The server has fallen silent.']);
  });

  test('outlasts a restart of the server', async () => {
    const server = await serveWorld();
    const stream = watch(server);
    await stream.until();
    await server.close();
    const app = await createServer();
    onTestFinished(() => app.close());
    await app.inject({ method: 'PUT', url: '/v1/worlds/w', body: {} });
    await app.listen({ host: '127.0.0.1', port: Number(new URL(server.url).port) });
    await stream.until(({ creatures }) => creatures.count === 0);
  });

  test('waits longer after each failed attempt, and asks under its path prefix', async () => {
    const attempts: { url: string | undefined; at: number }[] = [];
    const proxy = createHttpServer((request, response) => {
      if (request.headers.upgrade) attempts.push({ url: request.url, at: performance.now() });
      response.writeHead(502).end('<h1>Bad Gateway</h1>');
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void proxy.close());
    await once(proxy, 'listening');
    const stream = watch({ url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/sim/` });
    while (attempts.length < 4) expect(await nextError(stream)).toMatchObject({ code: 'http_error', status: 502 });
    expect(attempts[0]!.url).toMatch(/^\/sim\/v1\/worlds\/w\/stream\?/);
    [95, 195, 395].forEach((least, n) => expect(attempts[n + 1]!.at - attempts[n]!.at).toBeGreaterThan(least));
  });
});

describe('a stream closes for good', () => {
  test.each([
    [{ token: 'wrong-secret' }, 'unauthorized'],
    [{ world: 'nowhere' }, 'world_not_found'],
    [{ fields: ['y'] }, 'invalid_filter'],
    [{ rate: 1000 }, 'invalid_argument'],
    [{ format: 'json' as const }, 'limit_exceeded'],
  ])('for %j, with %s', async (options, code) => {
    const server = await serveWorld(TRIO, { token: 'right+secret', limits: { maxCreaturesPerReply: 2 } });
    const stream = watch(server, { token: 'right+secret', ...options });
    await expect(stream.until()).rejects.toMatchObject({ code });
    expect(stream.state).toBe('closed');
    expect(stream.error!.message).not.toContain('secret');
  });

  test('when its world is deleted', async () => {
    const server = await serveWorld();
    const stream = watch(server);
    await stream.until();
    void server.host.delete('w');
    await expect(stream.until(() => false)).rejects.toMatchObject({ code: 'world_not_found' });
  });

  test('when it is lost and may not reconnect', async () => {
    const server = await serveWorld();
    const stream = watch(server, { reconnect: false });
    await stream.until();
    await cutOff(server, stream);
    expect([stream.state, stream.error!.code]).toEqual(['closed', 'not_connected']);
  });

  test('when told to, even before it is open, and rejects what waits', async () => {
    const stream = watch(await serveWorld());
    const waiting = [stream.send(SPAWN), stream.subscribe({}), stream.until()];
    stream.close();
    for (const { status } of await Promise.allSettled(waiting)) expect(status).toBe('rejected');
    expect([stream.state, stream.error]).toEqual(['closed', undefined]);
  });
});

test('is not answered with an error when it asks why a socket failed, and the server is back by then', async () => {
  const server = await serveWorld();
  const statuses: number[] = [];
  server.app.server.on('request', (_request, response) =>
    response.on('finish', () => statuses.push(response.statusCode)),
  );
  server.app.server.prependOnceListener('upgrade', (_request, socket) => socket.destroy());
  await watch(server).until(() => true);
  expect(statuses).toEqual([204]);
});

test('sends nothing on a socket that is closing, and tells the sender', async () => {
  const sockets: WebSocket[] = [];
  vi.stubGlobal('WebSocket', new Proxy(WebSocket, { construct: (_, [url]) => (sockets[0] = new WebSocket(url)) }));
  onTestFinished(() => void vi.unstubAllGlobals());
  const stream = watch(await serveWorld(), { reconnect: false });
  await stream.until(() => true);
  const send = vi.spyOn(sockets[0]!, 'send');
  sockets[0]!.close();
  await expect(stream.send(SPAWN)).rejects.toMatchObject({ code: 'not_connected' });
  expect(send).not.toHaveBeenCalled();
});

test.each(['hello', 'frame', 'event'] as const)(
  'a listener for %s that throws is reported, and no frame or event is lost',
  async (signal) => {
    const server = await serveWorld(TRIO);
    const stream = watch(server, { every: 1, rate: undefined });
    const cause = new Error('Mine.');
    const stop = stream.on(signal, () => {
      stop();
      throw cause;
    });
    const [errors, ticks, spawned]: [ClientError[], number[], unknown[]] = [[], [], []];
    stream.on('error', (error) => errors.push(error));
    stream.on('frame', ({ tick }) => ticks.push(tick));
    stream.on('event', (event) => event.type === 'world.spawned' && spawned.push(event.creature));
    for (let n = 0; n < 2; n++) await stream.step({ commands: [SPAWN] });
    await stream.until(({ tick }) => tick === 2);
    expect({ ticks, spawned, state: stream.state }).toEqual({ ticks: [0, 1, 2], spawned: [4, 5], state: 'open' });
    expect(errors).toMatchObject([{ code: 'listener_failed', cause }]);
  },
);
