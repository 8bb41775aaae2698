import { describe, expect, onTestFinished, test } from 'vitest';
import { interpolate, openStream, type StreamOptions } from 'wildtick/client';
import { LAWN, lawn } from '../api/plugins.ts';
import { faultsOf } from '../api/stream/asyncapi.ts';
import { TestSocket } from '../api/stream/test-socket.ts';
import { startServer } from '../support/server.ts';

async function serveLawn(scenario = {}, options = {}) {
  const server = await startServer({ catalog: [lawn], ...options });
  await server.host.create({ ...LAWN, ...scenario }, 'w');
  const watch = (view: Partial<StreamOptions>) => {
    const stream = openStream({ url: server.url, world: 'w', every: 1, ...view });
    onTestFinished(() => stream.close());
    return stream;
  };
  return { ...server, watch };
}

describe.each(['binary', 'json'] as const)('a %s stream', (format) => {
  test('shows reports and layers, to a latecomer too, and follows a change of their size', async () => {
    const { watch, host } = await serveLawn();
    const view = { format, reports: ['lawn'], layers: ['lawn'] };
    const streams = [watch(view)];
    for (let tick = 1; tick <= 4; tick++) {
      if (tick === 3) streams.push(watch(view));
      await Promise.all(streams.map((stream) => stream.until()));
      await host.step('w');
      for (const stream of streams) {
        const { reports, layers } = await stream.until((frame) => frame.tick === tick);
        expect(reports).toEqual({ lawn: { tallest: tick, isLong: tick > 2 } });
        expect(layers).toEqual({
          'lawn.grass': { cell: 10, columns: 4, values: Float64Array.of(tick, ...Array(15).fill(0)) },
          'lawn.soil': { cell: 20, columns: 2, values: Float64Array.of(0, 1, 0, 0) },
        });
      }
    }
    await host.amend('w', { settings: { lawn: { patch: 5 } } });
    expect((await streams[0]!.until(({ epoch }) => epoch > 1)).layers!['lawn.grass']!.values).toHaveLength(64);
    await host.amend('w', { plugins: [] });
    expect((await streams[0]!.until(({ epoch }) => epoch > 2)).layers).toEqual({});
  });

  test('has JSON fields only as JSON, and no reports or layers unless it asks', async () => {
    const { watch } = await serveLawn();
    const stream = watch({ format });
    const frame = await stream.until();
    const blended = interpolate(frame, { ...frame, tick: 1, time: 1 }, 0.5);
    expect(blended.creatures.get(1)!.lawn).toEqual(format === 'json' ? { nickname: 'Pip' } : undefined);
    expect(frame.things['lawn.sign']!.rows()[0]!.text).toBe(format === 'json' ? 'Keep off' : undefined);
    expect(stream.hello!.fields.map(({ name }) => name)).not.toContain('lawn.nickname');
    expect([frame.reports, frame.layers, stream.hello!.layers]).toEqual([undefined, undefined, undefined]);
  });
});

test('a socket with the view token asks queries', async () => {
  const stream = (await serveLawn({}, { token: 'full', viewToken: 'view' })).watch({ token: 'view' });
  expect(await stream.query({ type: 'lawn.distance', creature: 1, x: 10 })).toEqual({ ok: true, dx: 7 });
  await expect(stream.query({ type: 'lawn.distance', creature: 1 })).rejects.toMatchObject({
    code: 'invalid_query',
    message: expect.stringMatching(/^query\.x: Missing/),
  });
});

test('a layer of 500 × 500 cells costs a binary frame only its changes', async () => {
  const server = await serveLawn({ terrain: { halfSize: 250 }, settings: { lawn: { patch: 1 } } });
  const { socket } = await TestSocket.open(server, 'format=binary&every=1&layers=lawn.grass');
  const size = new Promise((resolve) => socket.once('message', (data: Buffer) => resolve(data.length)));
  await server.host.step('w');
  expect(await size).toBeLessThan(200);
});

test('asyncapi.yaml describes a hello and a frame with reports and layers', async () => {
  const server = await serveLawn({ things: [] });
  const { messages } = await TestSocket.open(server, 'fields=x&reports=lawn&layers=lawn');
  expect(messages.flatMap(faultsOf)).toEqual([]);
});
