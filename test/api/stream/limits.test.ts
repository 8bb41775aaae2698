import { once } from 'node:events';
import type { Socket } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { TestServer } from '../../support/server.ts';
import { metricOf, refusalOf, serveWorld, TestSocket, TRIO } from './test-socket.ts';

/** Its JSON frames are a quarter of a megabyte, so a few dozen fill the kernel's buffers. */
const CROWD = { creatures: [{ species: 'embrix', count: 500 }] };
const PATIENCE = 50_000;

const backlogOf = ({ app }: TestServer): number =>
  Math.max(...[...app.websocketServer.clients].map(({ bufferedAmount }) => bufferedAmount));

describe('a reader that stops reading', () => {
  test('costs a bounded backlog, holds nobody up, and gets the true state and all events when it resumes', async () => {
    const server = await serveWorld(CROWD, { limits: { maxKeptEvents: 100_000 } });
    const slow = await TestSocket.open(server, 'rate=240');
    const other = await TestSocket.open(server, 'rate=240&ids=1');
    slow.socket.pause();
    for (let n = 0; n < 1000 && (await metricOf(server, 'wildtick_skipped_frames_total')) === 0; n++) {
      await server.host.step('w', {});
    }
    expect(await metricOf(server, 'wildtick_skipped_frames_total')).toBeGreaterThan(0);
    expect(backlogOf(server)).toBeLessThan(500_000);
    const { tick } = await server.host.step('w', { ticks: 5000 });
    await other.frameAt(tick);
    expect(backlogOf(server)).toBeLessThan(2_000_000);

    slow.socket.resume();
    expect((await slow.frameAt(tick)).creatures).toEqual((await server.host.creatures('w')).creatures);
    const seqs = slow.ofType('tick').flatMap(({ events }) => events.map(({ seq }: { seq: number }) => seq));
    expect(seqs).toHaveLength((await server.host.events('w', { after: 0, limit: 100_000 })).seq);
    expect(seqs.every((seq, n) => seq === n + 1)).toBe(true);
  });

  test('with every=N is closed with 1013, after frames without a gap', async () => {
    const server = await serveWorld(CROWD, { limits: { maxSocketBacklogBytes: 1000 } });
    const client = await TestSocket.open(server, 'every=1');
    client.socket.pause();
    await server.host.step('w', { ticks: 500 });
    client.socket.resume();
    expect(await client.closed).toBe(1013);
    expect(client.messages.at(-1)).toMatchObject({ type: 'error', code: 'reader_behind' });
    expect(client.ofType('tick').every(({ tick }, n) => tick === n)).toBe(true);
  });

  test('but goes on asking is closed with 1013', async () => {
    const server = await serveWorld(CROWD, { limits: { maxSocketBacklogBytes: 1000 } });
    const client = await TestSocket.open(server, 'ids=');
    const [far] = server.app.websocketServer.clients;
    client.socket.pause();
    for (let n = 0; n < 100; n++) client.socket.send('{"type":"step","ticks":0,"observe":{}}');
    await vi.waitUntil(() => far!.readyState === far!.CLOSING, PATIENCE);
    expect(backlogOf(server)).toBeLessThan(1_000_000);
    client.socket.resume();
    expect(await client.closed).toBe(1013);
  });

  test('does not hold up a shutdown, and the others are told 1001', async () => {
    const server = await serveWorld();
    const [stalled, other] = await Promise.all([TestSocket.open(server), TestSocket.open(server)]);
    onTestFinished(() => stalled.socket.terminate());
    stalled.socket.pause();
    // With no timer to end its 30 s of grace, only being cut off can end the stalled socket.
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    await server.close();
    expect(await other.closed).toBe(1001);
  });
});

describe('a socket with a window', () => {
  test('is never more frames behind, and gets a keyframe of the present when it acknowledges', async () => {
    const server = await serveWorld();
    const client = await TestSocket.open(server, 'format=binary&rate=240&window=2');
    await server.host.step('w', {});
    await client.next('binary');
    await server.host.step('w', { ticks: 99 });
    await vi.waitUntil(() => metricOf(server, 'wildtick_skipped_frames_total'), PATIENCE);
    await client.ask({ type: 'step', ticks: 0 });
    expect(client.ofType('binary')).toHaveLength(2);

    client.socket.send('{"type":"ack","frames":2}');
    expect((await client.next('binary')).bytes.toString()).toContain('"tick":100,');
    expect(client.ofType('binary').map(({ bytes }) => bytes[1])).toEqual([0, 1, 0]);
  });

  test('cannot acknowledge a frame twice, or one that was not sent', async () => {
    const client = await TestSocket.open(await serveWorld(), 'window=2');
    for (const frames of [2, 1, 1]) client.socket.send(JSON.stringify({ type: 'ack', frames }));
    expect((await client.next('error')).message).toContain('has had 1 and acknowledged 0');
    expect((await client.next('error')).message).toContain('has had 1 and acknowledged 1');
  });

  test('and every=N still skips nothing', async () => {
    const client = await TestSocket.open(await serveWorld(), 'every=1&window=3');
    await client.ask({ type: 'step', ticks: 10 });
    expect(client.ofType('tick')).toHaveLength(11);
  });
});

test('the server pings every 20 s, and cuts off who does not answer', async () => {
  const server = await serveWorld();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const [alive, dead] = await Promise.all([TestSocket.open(server), TestSocket.open(server, '', { autoPong: false })]);
  await dead.command({ type: 'stance.key', creature: 1, key: 'prone', action: 'down' });
  vi.advanceTimersByTime(20_000);
  await once(alive.socket, 'ping');
  dead.socket.pong('unasked');
  await Promise.all([alive, dead].map((client) => client.ask({ type: 'subscribe' })));
  vi.advanceTimersByTime(20_000);
  expect(await dead.closed).toBe(1006);
  const { creatures } = await alive.ask({ type: 'step', observe: { ids: [1] } });
  expect(creatures[0].stance.proneHeld).toBe(false);
  expect(await metricOf(server, 'wildtick_sockets')).toBe(1);
});

describe('only the one socket is closed', () => {
  const rawOf = ({ socket }: TestSocket): Socket => (socket as unknown as { _socket: Socket })._socket;

  test.each([
    ['a reserved bit', 1002, (client: TestSocket) => rawOf(client).write(Buffer.from([0xc1, 0x80, 0, 0, 0, 0]))],
    [
      'text that is not UTF-8',
      1007,
      (client: TestSocket) => client.socket.send(Buffer.from([0xff]), { binary: false }),
    ],
    [
      'a message one byte above maxMessageBytes',
      1009,
      (client: TestSocket) => client.socket.send('{"type":"step"}'.padEnd(101)),
    ],
  ])('for %s, with %i', async (_, code, send) => {
    const server = await serveWorld(TRIO, { limits: { maxMessageBytes: 100 } });
    const [bad, good] = await Promise.all([TestSocket.open(server), TestSocket.open(server)]);
    send(bad);
    expect(await bad.closed).toBe(code);
    good.socket.send('{"type":"step"}'.padEnd(100));
    expect(await good.next('result')).toMatchObject({ tick: 1 });
  });
});

describe('maxMessagesPerSecond', () => {
  /** A server on which no time passes, so that no allowance refills. */
  async function frozenServer(): Promise<TestServer> {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    return serveWorld(TRIO, { limits: { maxMessagesPerSecond: 3 } });
  }

  test('refuses the first message above it, until time has passed', async () => {
    const client = await TestSocket.open(await frozenServer());
    const answers = await Promise.all([1, 2, 3, 4].map(() => client.ask({ type: 'step' })));
    expect(answers.map(({ tick, code }) => tick ?? code)).toEqual([1, 2, 3, 'too_many_messages']);
    vi.advanceTimersByTime(334);
    expect(await client.ask({ type: 'step' })).toMatchObject({ tick: 4 });
  });

  test.each(['send', 'ping'] as const)('closes a socket that goes on to %s twice as many', async (method) => {
    const client = await TestSocket.open(await frozenServer());
    for (let n = 0; n < 7; n++) client.socket[method]('?');
    expect(await client.closed).toBe(1008);
  });

  test('does not count acknowledgements', async () => {
    const server = await frozenServer();
    const client = await TestSocket.open(server, 'every=1&window=20');
    await server.host.step('w', { ticks: 10 });
    for (let frames = 1; frames <= 11; frames++) client.socket.send(JSON.stringify({ type: 'ack', frames }));
    expect(await client.ask({ type: 'step' })).toMatchObject({ ok: true });
  });
});

test('maxViewBytes refuses one more view, but not one more socket of an open view, and closes one that outgrows it', async () => {
  // 500 creatures with three values each count as 30,000 bytes.
  const server = await serveWorld(CROWD, { limits: { maxViewBytes: 70_000 } });
  await server.host.fork('w', { id: 'elsewhere' });
  const view = { format: 'binary', frameRate: { rate: 1 }, filters: { fields: ['x', 'z'] } } as const;
  const other = await new Promise<{ stop(): void }>((resolve) => {
    const subscription = server.host.subscribe(
      'elsewhere',
      view,
      {},
      { show: () => queueMicrotask(() => resolve(subscription)), fail() {} },
    );
  });
  const first = await TestSocket.open(server, 'format=binary&fields=x,z');
  expect(await refusalOf(server, 'format=binary&fields=x,hp')).toMatchObject({ status: 429, code: 'too_many_views' });
  await TestSocket.open(server, 'format=binary&fields=z,x');
  other.stop();
  await server.host.info('elsewhere');
  const second = await TestSocket.open(server, 'format=binary&fields=x,hp');
  await server.host.send('w', [{ type: 'world.spawn', species: 'embrix', count: 1000 }]);
  expect(await Promise.all([first.closed, second.closed])).toEqual([1008, 1008]);
  expect(first.messages.at(-1)).toMatchObject({ code: 'too_many_views' });
  await TestSocket.open(server, 'format=binary&fields=x');
});

test('maxSockets refuses one more, until one has closed', async () => {
  const server = await serveWorld(TRIO, { limits: { maxSockets: 2 } });
  const [first] = await Promise.all([TestSocket.open(server), TestSocket.open(server)]);
  expect(await refusalOf(server)).toMatchObject({ status: 429, code: 'too_many_sockets' });
  first.socket.close();
  await vi.waitUntil(async () => (await metricOf(server, 'wildtick_sockets')) === 1, PATIENCE);
  await TestSocket.open(server);
});
