import { describe, expect, test, vi } from 'vitest';
import type { TestServer } from '../../support/server.ts';
import { refusalOf, serveWorld, TestSocket, TRIO, type Message } from './test-socket.ts';

const key = (action: string, creature = 1): object => ({ type: 'stance.key', creature, key: 'prone', action });
const drive = (creature: number, x = 1): object => ({ type: 'movement.drive', creature, x, z: 0 });
const creatureOf = ({ host }: TestServer, id: number): Promise<Message> => host.creature('w', id);

describe('a command', () => {
  test('is answered under its id with what it returns', async () => {
    const client = await TestSocket.open(await serveWorld());
    const command = { type: 'world.spawn', species: 'embrix', count: 2 };
    client.socket.send(JSON.stringify({ type: 'command', id: 'first', command }));
    expect(await client.next('result')).toEqual({ type: 'result', id: 'first', ok: true, ids: [4, 5], appliedTick: 0 });
  });

  test('that the rules turn down is a result, and a malformed one an error', async () => {
    const client = await TestSocket.open(await serveWorld());
    expect(await client.command(drive(99))).toMatchObject({ type: 'result', ok: false, code: 'creature_not_found' });
    expect(await client.command({ ...drive(1), x: null })).toMatchObject({
      type: 'error',
      code: 'invalid_command',
      message: expect.stringMatching(/^command\.x: /),
    });
  });

  test('keeps its place among steps that were sent without waiting', async () => {
    const client = await TestSocket.open(await serveWorld());
    const observe = { ids: [1], fields: ['stance.base'] };
    const answers = await Promise.all([
      client.ask({ type: 'step', ticks: 5000, observe: { ids: [] } }),
      client.command({ type: 'world.update', creature: 1, stance: { base: 'prone' } }),
      client.ask({ type: 'step', ticks: 0, observe }),
    ]);
    expect(answers[2]).toMatchObject({ tick: 5000, creatures: [{ stance: { base: 'prone' } }] });
    expect(client.ofType('result').map(({ id }) => id)).toEqual([1, 2, 3]);
  });

  test('in a burst of more than maxQueuedWrites waits its turn', async () => {
    const server = await serveWorld(TRIO, { limits: { maxQueuedWrites: 100 } });
    const client = await TestSocket.open(server, 'ids=');
    for (let id = 0; id < 3000; id++) {
      client.socket.send(
        JSON.stringify({ type: 'command', id, command: { type: 'world.update', creature: 1, x: id / 100 } }),
      );
    }
    await client.next(({ id }) => id === 2999);
    expect(client.ofType('result').filter(({ id, ok }, n) => ok && id === n)).toHaveLength(3000);
    expect((await creatureOf(server, 1)).x).toBe(29.99);
  });

  test('down and up between two ticks toggles exactly once', async () => {
    const client = await TestSocket.open(await serveWorld());
    await Promise.all([client.command(key('down')), client.command(key('up'))]);
    const { creatures } = await client.ask({ type: 'step', observe: { ids: [1] } });
    expect(creatures[0].stance).toMatchObject({ base: 'prone', proneHeld: false });
  });
});

describe('a step', () => {
  test('gets the reply that HTTP gets', async () => {
    const server = await serveWorld();
    await server.host.create(TRIO, 'twin');
    const request = { ticks: 30, commands: [{ type: 'flee.scare', creature: 2, x: 0, z: 0 }], observe: {} };
    const { body } = await server.call('POST', '/v1/worlds/twin/step', request);
    const answer = await (await TestSocket.open(server)).ask({ type: 'step', ...request });
    expect(answer).toEqual({ type: 'result', id: 1, ok: true, ...body });
  });

  test.each([
    [{ expectTick: 5 }, 'tick_mismatch'],
    [{ tick: 5 }, 'invalid_argument'],
    [{ ticks: -1 }, 'invalid_argument'],
    [{ ticks: 1e12 }, 'limit_exceeded'],
    [{ observe: { fields: ['y'] } }, 'invalid_filter'],
    [{ commands: [drive(1), { type: 'drive' }] }, 'invalid_command'],
  ])('%j is refused with %s, and changes nothing', async (request, code) => {
    const server = await serveWorld();
    const before = await server.host.hash('w');
    expect(await (await TestSocket.open(server)).ask({ type: 'step', ...request })).toMatchObject({
      type: 'error',
      code,
    });
    expect(await server.host.hash('w')).toEqual(before);
  });
});

describe('when a socket closes', () => {
  test.each(['close', 'terminate'] as const)('by %s, its keys are cancelled and its drives stop', async (how) => {
    const server = await serveWorld();
    const client = await TestSocket.open(server);
    await client.ask({ type: 'step', ticks: 60, commands: [drive(2)] });
    await client.command(key('down'));
    expect((await creatureOf(server, 1)).stance.proneHeld).toBe(true);
    expect((await creatureOf(server, 2)).movement.speed).toBeGreaterThan(0);
    client.socket[how]();
    await vi.waitUntil(async () => !(await creatureOf(server, 1)).stance.proneHeld, 30_000);
    await server.host.step('w', { ticks: 120 });
    expect((await creatureOf(server, 1)).stance).toMatchObject({ base: 'standing', current: 'standing' });
    expect((await creatureOf(server, 2)).movement.speed).toBe(0);
  });

  test('what another sender has taken over goes on', async () => {
    const server = await serveWorld();
    const [first, second] = await Promise.all([TestSocket.open(server), TestSocket.open(server)]);
    await Promise.all([drive(2), drive(3), key('down')].map((command) => first.command(command)));
    await second.command(drive(2, -1));
    await server.host.send('w', [drive(3, -1)]);
    first.socket.close();
    await vi.waitUntil(async () => !(await creatureOf(server, 1)).stance.proneHeld, 30_000);
    await server.host.step('w', { ticks: 180 });
    for (const id of [2, 3]) expect((await creatureOf(server, id)).movement.speed).toBeGreaterThan(1);
  });

  test('a key that it pressed without waiting for the answer is cancelled too', async () => {
    const server = await serveWorld();
    const client = await TestSocket.open(server);
    for (let n = 0; n < 200; n++) client.socket.send(JSON.stringify({ type: 'step', ticks: 25 }));
    client.socket.send(JSON.stringify({ type: 'step', ticks: 30, commands: [key('down')] }));
    client.socket.close();
    await vi.waitUntil(async () => (await server.host.info('w')).tick === 5030, 30_000);
    await vi.waitUntil(async () => !(await creatureOf(server, 1)).stance.proneHeld, 30_000);
    const { events } = await server.host.events('w', { events: ['stance.changed'] });
    expect(events).not.toEqual([]);
  });
});

describe('a bad message', () => {
  test.each([
    ['null', 'Expected an object'],
    ['[]', 'got a list'],
    ['', 'not JSON'],
    ['{"type":', 'not JSON'],
    ['{}', 'type: Missing'],
    ['{"type":"comand"}', 'command'],
    ['{"type":"command"}', 'command: Missing'],
    ['{"type":"ack","type":"step"}', 'a key twice'],
    ['{"type":"step","id":{}}', 'id: Expected a number'],
    ['{"type":"subscribe","feilds":[]}', 'Did you mean "fields"?'],
    ['{"type":"subscribe","rate":"5"}', 'rate:'],
    ['{"type":"ack","frames":1}', 'window'],
    [`{"id":${'['.repeat(10_000)}${']'.repeat(10_000)}}`, 'levels'],
    [Buffer.from('{}'), 'text message'],
  ])('is told why, and the socket goes on (%#)', async (data, message) => {
    const client = await TestSocket.open(await serveWorld());
    client.socket.send(data);
    expect(await client.next('error')).toEqual({
      type: 'error',
      code: 'invalid_message',
      message: expect.stringContaining(message),
    });
    expect(await client.ask({ type: 'step' })).toMatchObject({ ok: true, tick: 1 });
  });
});

describe('with tokens', () => {
  const TOKENS = { token: 'full-secret', viewToken: 'view-secret' };

  test.each(['', 'token=wrong'])('the query "%s" is refused', async (query) => {
    expect(await refusalOf(await serveWorld(TRIO, TOKENS), query)).toMatchObject({ status: 401, code: 'unauthorized' });
  });

  test('the full token may write, from the query or from a header', async () => {
    const server = await serveWorld(TRIO, TOKENS);
    const headers = { authorization: 'Bearer full-secret' };
    for (const client of [
      await TestSocket.open(server, 'token=full-secret'),
      await TestSocket.open(server, '', { headers }),
    ]) {
      expect(await client.command(drive(1))).toMatchObject({ ok: true });
    }
  });

  test('the view token may watch and subscribe, and nothing more', async () => {
    const server = await serveWorld(TRIO, TOKENS);
    const before = await server.host.hash('w');
    const client = await TestSocket.open(server, 'token=view-secret');
    expect(await client.command(drive(1))).toMatchObject({ type: 'error', code: 'view_only' });
    expect(await client.ask({ type: 'step' })).toMatchObject({ type: 'error', code: 'view_only' });
    expect(await client.ask({ type: 'subscribe', ids: [1] })).toMatchObject({ ok: true });
    expect(await server.host.hash('w')).toEqual(before);
  });
});

test('a page from a foreign origin is refused, and told the flag that allows it', async () => {
  const server = await serveWorld(TRIO, { allowOrigins: ['https://viewer.example'] });
  const problem = await refusalOf(server, '', { origin: 'https://other.example' });
  expect(problem).toMatchObject({ status: 403, detail: expect.stringContaining('--allow-origin') });
  await TestSocket.open(server, '', { origin: 'https://viewer.example' });
});
