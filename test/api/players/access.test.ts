import { once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createServer } from 'wildtick/server';
import { startServer } from '../../support/server.ts';
import { exampleOf, operationsOf, pathFor } from '../contract.ts';
import { upgrade } from '../sockets.ts';
import { bearer, PARK, RIGHTS, servePark, TELL, W } from './support.ts';

test("every route, with a player's token, a revoked one and another world's", async () => {
  const { call, admin, host, join, url } = await servePark();
  await host.create(PARK, 'other');
  const [player, revoked, stranger] = [await join(), await join(), await join(RIGHTS, '/v1/worlds/other')];
  await admin('DELETE', revoked.path);
  const before = [await host.list(), await host.players('w'), await host.hash('w')];

  const operations = operationsOf((await call('GET', '/openapi.yaml')).body).filter(({ path }) => path !== '/health');
  expect(operations.length).toBeGreaterThan(35);
  const open: Record<string, number[]> = {
    getServer: [200, 401, 200],
    listPlugins: [200, 401, 200],
    sendCommands: [200, 401, 403],
    queryWorld: [200, 401, 403],
  };
  const tokens = [player.token, revoked.token, stranger.token];
  for (const operation of operations) {
    const body = operation.operationId === 'sendCommands' ? { commands: [] } : exampleOf(operation);
    const replies = tokens.map((token) =>
      call(operation.method, pathFor(operation, 'w', player.id), body, bearer(token)),
    );
    const statuses = (await Promise.all(replies)).map(({ status }) => status);
    expect(statuses, operation.operationId).toEqual(open[operation.operationId] ?? [403, 401, 403]);
  }
  for (const path of ['/metrics', '/v1/nothing', '/v1/worlds/nowhere/stream']) {
    expect((await call('GET', path, undefined, bearer(player.token))).body.code, path).toBe('forbidden');
  }
  for (const [path, statuses] of [
    [`${W}/stream`, [101, 401, 403]],
    [`${W}/foxglove`, [403, 401, 403]],
    ['/v1/lockstep', [403, 401, 403]],
  ] as const) {
    const tries = await Promise.all(tokens.map((token) => upgrade(`${url}${path}?token=${token}`)));
    expect(
      tries.map(({ status }) => status),
      path,
    ).toEqual(statuses);
  }
  expect([await host.list(), await host.players('w'), await host.hash('w')]).toEqual(before);
});

test('a route that is added later is closed to players', async () => {
  const app = await createServer({ token: 'full' });
  onTestFinished(() => app.close());
  app.get('/v1/worlds/:id/secrets', () => 'all');
  await app.inject({ method: 'PUT', url: W, headers: bearer('full') });
  const { token } = (await app.inject({ method: 'POST', url: `${W}/players`, headers: bearer('full') })).json();
  expect((await app.inject({ url: `${W}/secrets`, headers: bearer(token) })).statusCode).toBe(403);
});

test("every socket message with a player's token, and after it is revoked", async () => {
  const { join, watch, admin, host } = await servePark();
  await host.step('w', { ticks: 2 });
  const player = await join();
  const stream = watch(player.token);
  expect(await stream.send(TELL)).toEqual({ ok: true, last: null, appliedTick: 2 });
  expect(await stream.query({ type: 'gossip.odd', creature: 1 })).toEqual({ ok: true, creatures: [1, null] });
  await expect(stream.step()).rejects.toMatchObject({ code: 'forbidden' });
  await expect(stream.send({ ...TELL, creature: 2 })).rejects.toMatchObject({ code: 'forbidden' });
  await expect(stream.query({ type: 'lawn.distance', creature: 1, x: 0 })).rejects.toMatchObject({ code: 'forbidden' });
  await stream.subscribe({ ids: [2, 3], fields: ['x', 'hp'] });
  expect((await stream.until(({ creatures }) => !creatures.get(1))).creatures.rows()).toEqual([{ id: 2, x: 10 }]);

  await admin('DELETE', player.path);
  await expect(stream.until(() => false)).rejects.toMatchObject({ code: 'unauthorized' });
  await expect(host.sendAs('w', player.id, [TELL])).rejects.toMatchObject({ code: 'unauthorized' });
  await expect(host.queryAs('w', player.id, [])).rejects.toMatchObject({ code: 'unauthorized' });
});

describe('a command', () => {
  test('may name what is in view, and one that does not refuses its whole batch', async () => {
    const { join, host } = await servePark();
    const { send } = await join();
    expect((await send({ ...TELL, about: [1, 2], thing: 1 })).body.results).toMatchObject([{ ok: true }]);
    const before = await host.hash('w');
    for (const wrong of [
      { type: 'world.remove' },
      { type: 'no.such' },
      { creature: 2 },
      { about: [2, 3] },
      { thing: 2 },
    ]) {
      expect(await send(TELL, { ...TELL, ...wrong })).toMatchObject({ status: 403, body: { code: 'forbidden' } });
    }
    expect(await host.hash('w')).toEqual(before);
  });

  test('gets the same words for what is unseen and for what does not exist', async () => {
    const { send } = await (
      await servePark()
    ).join({ ...RIGHTS, commands: ['gossip.tell', 'world.update', 'world.removeThing'] });
    const naming = [
      (id: number) => ({ ...TELL, creature: id }),
      (id: number) => ({ ...TELL, about: [id] }),
      (id: number) => ({ type: 'world.update', creature: 1, gossip: { friend: id } }),
      (id: number) => ({ type: 'world.removeThing', thing: id - 1 }),
    ];
    for (const command of naming) {
      const [unseen, absent] = [await send(command(3)), await send(command(999))];
      expect(unseen.status).toBe(403);
      expect(unseen.body).toEqual(absent.body);
    }
  });

  test('that makes a hook throw costs its player that type, and the world nothing', async () => {
    const { join, host, admin, watch } = await servePark();
    const [player, other] = [await join(), await join({ ...RIGHTS, creatures: [2] })];
    const stream = watch(other.token);
    await host.step('w', { ticks: 7 });
    await player.send(TELL);
    const before = [await host.info('w'), await host.hash('w'), (await host.events('w')).seq];
    const trip = { type: 'gossip.trip', creature: 1 };

    const { status, body } = await player.send(TELL, trip);
    expect([status, body.code]).toEqual([409, 'plugin_failed']);
    expect(JSON.stringify(body)).not.toContain('hiding');
    expect([await host.info('w'), await host.hash('w'), (await host.events('w')).seq]).toEqual(before);
    expect((await player.send(trip)).body.code).toBe('forbidden');
    expect((await player.send(TELL)).status).toBe(200);
    expect((await host.events('w')).seq).toBe((before[2] as number) + 1);

    await admin('PATCH', W, { status: 'running' });
    expect((await admin('PATCH', player.path, {})).body.suspended).toEqual([]);
    expect((await player.send(trip)).body.code).toBe('plugin_failed');
    const { tick } = await host.info('w');
    expect((await stream.until((frame) => frame.tick > tick + 3)).status).toBe('running');
  });
});

describe('a new player', () => {
  test('is listed without its token, to the full token alone, and can learn what it may do', async () => {
    const { join, admin, call } = await servePark();
    const { id, token } = await join();
    const defaults = {
      radius: 25,
      fields: ['species', 'x', 'z', 'heading'],
      visibleBy: null,
      events: [],
      suspended: [],
    };
    expect((await admin('GET', `${W}/players`)).body).toEqual({ players: [{ id, ...RIGHTS, ...defaults }] });
    expect((await call('GET', `${W}/players`, undefined, bearer('view'))).status).toBe(403);
    expect((await call('GET', '/v1/server', undefined, bearer(token))).body).toMatchObject({
      access: 'player',
      player: { world: 'w', creatures: [1], commands: RIGHTS.commands },
    });
  });

  test.each([
    [{ creatures: [4] }, 404, 'creatures[0]: No creature has the id 4.'],
    [{ commands: ['gossip.tel'] }, 400, 'Did you mean "gossip.tell"?'],
    [{ fields: ['hp', 'gossip.freind'] }, 400, 'fields[1]: Unknown field'],
    [{ events: ['gossip.rumor'] }, 400, 'Did you mean "gossip.rumour"?'],
    [{ visibleBy: 'lawn.distance' }, 400, 'must take a creature and return creatures'],
    [{ raduis: 5 }, 400, 'Did you mean "radius"?'],
  ])('with %j is refused', async (rights, status, detail) => {
    const { admin, host } = await servePark();
    expect(await admin('POST', `${W}/players`, rights)).toMatchObject({
      status,
      body: { detail: expect.stringContaining(detail) },
    });
    expect(await host.players('w')).toEqual([]);
  });

  test('needs a server with a token, and room under maxPlayers', async () => {
    const open = await startServer();
    await open.host.create({}, 'w');
    expect((await open.call('POST', `${W}/players`)).body.detail).toContain('--token');
    const { join, admin } = await servePark({ limits: { maxPlayers: 1 } });
    await join();
    expect((await admin('POST', `${W}/players`)).body.detail).toContain('maxPlayers');
  });
});

describe('limits hold for each player', () => {
  test('on sockets', async () => {
    const { join, url } = await servePark({ limits: { maxPlayerSockets: 2 } });
    const [greedy, other] = [await join(), await join()];
    const open = (token: string) => upgrade(`${url}${W}/stream?token=${token}`);
    const [first] = [await open(greedy.token), await open(greedy.token)];
    expect((await open(greedy.token)).body.detail).toContain('maxPlayerSockets');
    expect((await open(other.token)).status).toBe(101);
    first.socket.close();
    await vi.waitUntil(async () => (await open(greedy.token)).status === 101, { timeout: 30_000 });
  });

  test('on messages, over sockets and requests together', async () => {
    const { join, watch } = await servePark({ limits: { maxPlayerMessagesPerSecond: 6 } });
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const [greedy, other] = [await join(), await join()];
    const stream = watch(greedy.token);
    await stream.send(TELL);
    expect((await greedy.send(TELL, TELL, TELL, TELL)).status).toBe(200);
    await expect(stream.send(TELL)).rejects.toMatchObject({ code: 'too_many_messages' });
    expect((await greedy.send(TELL)).body.detail).toContain('maxPlayerMessagesPerSecond');
    expect((await other.send(TELL)).status).toBe(200);
  });

  test('on the size of what it sends', async () => {
    const { join, url } = await servePark();
    const { send, token } = await join();
    const large = { ...TELL, about: Array(40_000).fill(1) };
    expect((await send(large)).status).toBe(413);
    const { socket } = await upgrade(`${url}${W}/stream?token=${token}`);
    socket.send(JSON.stringify({ type: 'command', command: large }));
    expect((await once(socket, 'close'))[0]).toBe(1009);
  });

  test('on requests that wait for the world', async () => {
    const { join, host } = await servePark(
      {},
      { ...PARK, plugins: ['gossip', 'movement'], creatures: [{ species: 'voltik', count: 5000 }] },
    );
    const [greedy, other] = [await join(), await join()];
    const step = host.step('w', { ticks: 1_000_000 }).catch(() => {});
    const replies = Array.from({ length: 33 }, () => greedy.send(TELL));
    expect((await Promise.race(replies)).body.code).toBe('world_busy');
    expect((await host.queryAs('w', other.id, [])).results).toEqual([]);
    await host.delete('w');
    await step;
    expect((await Promise.all(replies)).filter(({ status }) => status === 429)).toHaveLength(1);
  });
});
