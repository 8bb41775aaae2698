// Snapshots and recordings that are whole as files, but have a fault in one value.
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSnapshot, writeSnapshot } from '../../src/core/snapshot/codec.ts';
import { Hasher } from '../../src/core/storage/hash.ts';
import { isCoded } from '../../src/host/errors.ts';
import type { Host } from '../../src/host/host.ts';
import { garden, lawn } from '../api/plugins.ts';
import { key, openHost } from '../host/support.ts';
import { drawn, SEEDS, spoilt, YARD } from '../support/fuzz.ts';

const ORDERS = [
  { type: 'movement.goTo', creature: 2, x: 0, z: 25 },
  { type: 'steering.patrol', creature: 3, points: [{ x: 0, z: -9 }] },
  { type: 'steering.follow', creature: 4, target: 3 },
];
const QUERIES = [
  { type: 'navigation.route', creature: 2 },
  { type: 'perception.sees', creature: 1 },
];

/** The yard as world `a`, with routes, memories, a held key and two segments. */
async function openYard(): Promise<Host> {
  const host = await openHost({ plugins: [garden, lawn], limits: { maxCreatures: 100, maxObstacles: 100 } });
  await host.create(YARD, 'a');
  await host.step('a', { commands: ORDERS, ticks: 4 });
  await host.send('a', [key('down')], 'socket');
  await host.amend('a', { settings: { garden: { bunch: 2 } } });
  await host.step('a', { ticks: 1 });
  return host;
}

/** The codes of what became of some files. An error without a code fails, and so does a hook that never returns. */
async function codesOf<File>(files: File[], use: (file: File) => Promise<unknown>): Promise<string[]> {
  const codes = new Set<string>();
  for (const file of files) {
    const error = await use(file).then(
      () => undefined,
      (thrown: unknown) => thrown,
    );
    if (error && (!isCoded(error) || error.message.includes('maxTickSeconds'))) {
      throw new Error(JSON.stringify(file), { cause: error });
    }
    codes.add(isCoded(error) ? error.code : 'ok');
  }
  return [...codes];
}

async function useSnapshot(host: Host, bytes: Uint8Array): Promise<void> {
  await host.restore('b', bytes);
  await host.step('b', { ticks: 2, observe: { queries: QUERIES, layers: ['lawn'], reports: ['lawn'] } });
  await host.snapshot('b');
}

const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const padded = (length: number): number => Math.ceil(length / 8) * 8;

test.for(SEEDS)("a fault in a snapshot's header gives an error with a code, or a world (seed %i)", async (seed) => {
  const host = await openYard();
  const bytes = Buffer.from(await host.snapshot('a'));
  const end = 16 + bytes.readUInt32LE(12);
  const headers = spoilt(fc.constant(JSON.parse(bytes.toString('utf8', 16, end))));
  const codes = await codesOf(drawn(headers, seed, 150), (header) => {
    const text = Buffer.from(JSON.stringify(header));
    const padding = Buffer.alloc(padded(text.length) - text.length);
    const body = Buffer.concat([
      bytes.subarray(0, 12),
      word(text.length),
      text,
      padding,
      bytes.subarray(padded(end), -16),
    ]);
    return useSnapshot(host, Buffer.concat([body, Buffer.from(new Hasher().bytes(body).digest())]));
  });
  expect(codes).toEqual(expect.arrayContaining(['ok', 'invalid_snapshot']));
});

test.for(SEEDS)('so does an odd number in a column or a layer (seed %i)', async (seed) => {
  const host = await openYard();
  const bytes = await host.snapshot('a');
  const value = fc.constantFrom(NaN, Infinity, -1e308, 1e308, 2 ** 31 - 1, -1, -2, 0, 3, 255, 1e-320);
  const codes = await codesOf(
    drawn(fc.tuple(fc.nat(999), fc.nat(99), value.map(String)), seed, 100),
    ([column, row, odd]) => {
      const data = readSnapshot(new Uint8Array(bytes));
      const columns = [...data.tables.flatMap((table) => table.columns), ...data.layers];
      const { values } = columns[column % columns.length]!;
      values[row % values.length] = Number(odd);
      return useSnapshot(host, writeSnapshot(data));
    },
  );
  expect(codes).toEqual(expect.arrayContaining(['ok', 'invalid_snapshot']));
});

test.for(SEEDS)("so does a fault in a recording's index (seed %i)", async (seed) => {
  const host = await openYard();
  const bytes = Buffer.from(await host.recording('a'));
  const body = gunzipSync(bytes.subarray(16));
  const end = 4 + body.readUInt32LE(0);
  const index = JSON.parse(body.toString('utf8', 4, end));
  const segments = fc
    .nat(1)
    .chain((n) => spoilt(fc.constant(index.segments[n])).map((one) => index.segments.with(n, one)));
  const codes = await codesOf(drawn(segments, seed, 100), async (changed) => {
    const text = Buffer.from(JSON.stringify({ segments: changed }));
    const whole = Buffer.concat([word(text.length), text, body.subarray(end)]);
    await host.openRecording('b', Buffer.concat([bytes.subarray(0, 12), word(whole.length), gzipSync(whole)]));
    await host.step('b', { ticks: 5 });
    await host.fork('b', {}, 'c');
    await host.step('c').finally(() => host.delete('c'));
  });
  expect(codes).toEqual(expect.arrayContaining(['invalid_recording']));
});
