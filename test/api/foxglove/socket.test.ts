import { readFileSync } from 'node:fs';
import { FoxgloveClient } from '@foxglove/ws-protocol';
import { Compile } from 'typebox/compile';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '../../support/server.ts';

const SCENARIO = {
  terrain: { ponds: [{ x: 30, z: 40, radius: 5 }], scatter: { tree: 2, rock: 1, bush: 1 } },
  creatures: [
    { species: 'embrix', x: 3, z: 4, heading: 0 },
    { species: 'voltik', x: 0, z: 0, stance: { base: 'prone' } },
  ],
};
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

/** Subscribes to all that is advertised, as a viewer does, and checks each message against its schema. */
async function watch(scenario = SCENARIO, query = '', subprotocol = FoxgloveClient.SUPPORTED_SUBPROTOCOL) {
  const server = await startServer();
  await server.call('PUT', '/v1/worlds/w', scenario);
  const ws = new WebSocket(`${server.url.replace('http', 'ws')}/v1/worlds/w/foxglove?rate=100${query}`, [subprotocol]);
  const client = new FoxgloveClient({ ws });
  const seen = { info: undefined, channels: [], messages: {}, times: [], statuses: [], faults: [], closed: undefined };
  const subscriptions = new Map();
  ws.on('close', (code) => (seen.closed = code));
  client.on('error', (error) => seen.faults.push(error));
  client.on('serverInfo', (info) => (seen.info = info));
  client.on('status', ({ message }) => seen.statuses.push(message));
  client.on('time', ({ timestamp }) => seen.times.push(timestamp));
  client.on('advertise', (channels) => {
    seen.channels.push(...channels);
    for (const { id, topic, schema } of channels)
      subscriptions.set(client.subscribe(id), { topic, schema: Compile(JSON.parse(schema)) });
  });
  client.on('message', ({ subscriptionId, data }) => {
    const { topic, schema } = subscriptions.get(subscriptionId);
    const message = JSON.parse(new TextDecoder().decode(data));
    seen.faults.push(...schema.Errors(message));
    (seen.messages[topic] ??= []).push(message);
  });
  onTestFinished(() => ws.terminate());
  await until(() =>
    expect(Object.keys(seen.messages)).toEqual(expect.arrayContaining(['/terrain', '/creatures', '/things', '/stats'])),
  );
  const entity = (topic, id) => seen.messages[topic].at(-1).entities.find((each) => each.id === id);
  return { ...server, ws, seen, entity };
}

test('a viewer gets the terrain, and creatures by species and stance with Z up, also from a paused world', async () => {
  const { seen, entity } = await watch();
  expect(seen.info.capabilities).toEqual(['time']);
  expect(entity('/terrain', 'ponds').cylinders).toMatchObject([
    { pose: { position: { x: 30, y: -40 } }, size: { x: 10, y: 10 } },
  ]);
  expect(entity('/terrain', 'trees').cylinders).toHaveLength(2);
  // Heading 0 is the world's +Z, and so the viewer's −Y: a quarter turn clockwise.
  const pose = { position: { x: 3, y: -4, z: 0.9 }, orientation: { x: 0, y: 0, z: -0.707, w: 0.707 } };
  expect(entity('/creatures', 'embrix').cubes).toMatchObject([
    { pose, size: { z: 1.8 }, color: { r: 1, g: 0.267, b: 0.133, a: 1 } },
  ]);
  expect(entity('/creatures', 'voltik').cubes).toMatchObject([{ size: { z: 0.4 } }]);
  expect(seen.messages['/stats'].at(-1)).toMatchObject({
    creatureCount: 2,
    fields: { hp: 75, stance: { current: { prone: 1 } } },
  });
  expect(seen.faults).toEqual([]);
});

test('time is simulated time, events come as log lines, and a removed creature is no longer drawn', async () => {
  const { call, seen, entity } = await watch();
  await call('POST', '/v1/worlds/w/step', { ticks: 90, commands: [{ type: 'world.remove', creature: 1 }] });
  await until(() => expect(seen.messages['/stats'].at(-1).tick).toBe(90));
  expect(seen.times.at(-1)).toBe(1_500_000_000n);
  expect(entity('/creatures', 'embrix').cubes).toEqual([]);
  expect(seen.messages['/events'][0]).toMatchObject({
    name: 'world.removed',
    message: expect.stringContaining('"creature":1'),
  });
  expect(seen.faults).toEqual([]);
});

test('a viewer gets lines and tiles as boxes, and polygons with a lid', async () => {
  const at = (x, z) => ({ x, z });
  const walls = [
    { points: [at(0, 4), at(6, 4)], thickness: 1, height: 2 },
    { points: [at(0, 0), at(2, 0), at(2, 2), at(0, 2)], filled: true, kind: 'water' },
  ];
  const { seen, entity } = await watch({ terrain: { walls, tiles: { cell: 10, rows: ['#.', '#.'] } } });
  expect(entity('/terrain', 'walls').cubes).toMatchObject([
    { pose: { position: { x: 3, y: -4, z: 1 } }, size: { x: 7, y: 1, z: 2 } },
    { pose: { position: { x: -5, y: 0, z: 1.5 } }, size: { x: 10, y: 20, z: 3 } },
  ]);
  expect(entity('/terrain', 'water').triangles[0].indices).toHaveLength(2 * 3);
  expect(seen.faults).toEqual([]);
});

test('a new epoch clears the scene and sends the terrain again, and other plugins give /stats a new channel', async () => {
  const { call, seen, entity } = await watch();
  await call('PUT', '/v1/worlds/w', { extends: 'wilds', terrain: { ponds: [] } });
  await until(() => expect(seen.messages['/stats'].at(-1).fields).toHaveProperty('hunger'));
  expect(seen.messages['/terrain'].at(-1).deletions).toMatchObject([{ type: 1 }]);
  expect(entity('/terrain', 'ponds').cylinders).toEqual([]);
  expect(seen.messages['/things'].at(-1).entities[0].spheres.length).toBeGreaterThan(0);
  expect(seen.channels.filter(({ topic }) => topic === '/stats').map(({ id }) => id)).toEqual([5, 6]);
  expect(seen.faults).toEqual([]);
});

test('each epoch is a session of its own, whose channels are advertised again', async () => {
  const { call, seen } = await watch();
  const { sessionId } = seen.info;
  await call('POST', '/v1/worlds/w/reset', {});
  await call('POST', '/v1/worlds/w/step', { ticks: 7 });
  await until(() => expect(seen.messages['/stats'].at(-1).tick).toBe(7));
  expect(seen.info.sessionId).not.toBe(sessionId);
  expect(seen.channels.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 1, 2, 3, 4, 5]);
  expect([seen.statuses, seen.faults]).toEqual([[], []]);
});

test('a filter that leaves few of many creatures gets no advice to filter', async () => {
  const { seen, ws } = await watch({ plugins: [], creatures: [{ species: 'voltik', count: 10_001 }] }, '&ids=1');
  ws.send('?');
  await until(() => expect(seen.statuses).toEqual([expect.stringContaining('JSON object')]));
});

test("no schema has what Lichtblick's parser refuses, and the layout names only what is sent", async () => {
  const { seen } = await watch();
  for (const { schema } of seen.channels) expect(schema).not.toMatch(/\$ref|anyOf|"type":\[|"items":\{"type":"array"/);
  const panels = JSON.parse(readFileSync('examples/foxglove-layout.json', 'utf8')).configById;
  expect(Object.keys(seen.messages)).toEqual(expect.arrayContaining(Object.keys(panels['3D!world'].topics)));
  for (const { value } of panels['Plot!stats'].paths)
    expect(seen.messages['/stats'][0]).toHaveProperty(value.slice('/stats.'.length));
});

test('filters in the URL choose the creatures, and a wrong one is refused before the upgrade', async () => {
  const { call, seen } = await watch(SCENARIO, '&species=voltik');
  expect(seen.messages['/stats'].at(-1).creatureCount).toBe(1);
  expect((await call('GET', '/v1/worlds/w/foxglove?species=voltic')).body.code).toBe('invalid_filter');
  expect((await call('GET', '/v1/worlds/nowhere/foxglove')).status).toBe(404);
});

test("the SDK's name of the subprotocol is accepted too", async () => {
  const { url } = await watch();
  const ws = new WebSocket(`${url.replace('http', 'ws')}/v1/worlds/w/foxglove`, ['foxglove.sdk.v1']);
  onTestFinished(() => ws.terminate());
  const first = await new Promise((resolve, reject) => ws.once('message', resolve).once('error', reject));
  expect([ws.protocol, JSON.parse(first).op]).toEqual(['foxglove.sdk.v1', 'serverInfo']);
});

test('a bad message gets a status and the socket goes on, until its world is deleted', async () => {
  const { call, ws, seen } = await watch();
  const subscribe = (id, channelId) => JSON.stringify({ op: 'subscribe', subscriptions: [{ id, channelId }] });
  for (const bad of [
    'null',
    '{',
    Buffer.of(1),
    '{"op":"getParameters"}',
    subscribe(-1, 1),
    subscribe(9, 99),
    subscribe(9, 1),
  ])
    ws.send(bad);
  await until(() => expect(seen.statuses).toHaveLength(7));
  expect(seen.statuses.slice(-2)).toEqual([
    expect.stringContaining('no channel 99'),
    expect.stringContaining('in use'),
  ]);
  await call('DELETE', '/v1/worlds/w');
  await until(() => expect(seen.closed).toBe(4404));
});
