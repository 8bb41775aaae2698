import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { catalogWith } from '../../src/built-ins.ts';
import { Simulation } from '../../src/core/simulation.ts';
import { Hasher } from '../../src/core/storage/hash.ts';
import { Recorder } from '../../src/history/recorder.ts';
import { readRecording } from '../../src/history/recording-codec.ts';
import { Replayer } from '../../src/history/replayer.ts';
import { isCoded } from '../../src/host/errors.ts';
import { coded, crashed, GLADE, hashOf, openGlade, openHost, scare, tireless, TIRELESS } from '../host/support.ts';
import { folderWith } from '../support/cli.ts';

/** World `a` after 110 ticks with commands at 0, 40 and 110, and a swap at 40. */
async function recorded(options = {}) {
  const { host } = await openGlade({ limits: { checkpointTicks: 60 }, ...options });
  await host.step('a', { commands: [scare(1)], ticks: 40 });
  await host.amend('a', { plugins: TIRELESS });
  await host.step('a', { commands: [scare(2)], ticks: 70 });
  await host.send('a', [scare(3)]);
  return { host, bytes: await host.recording('a') };
}

describe('an opened recording', () => {
  it('plays its commands and swaps as it runs, and pauses at its end', async () => {
    const { host, bytes } = await recorded();
    expect(await host.openRecording('b', bytes)).toMatchObject({ status: 'paused', tick: 0, lastTick: 110 });
    await host.control('b', { status: 'running', speed: 1000 });
    await vi.waitUntil(async () => (await host.info('b')).status === 'paused', 30_000);
    expect(await host.info('b')).toMatchObject({ tick: 110, epoch: 2, plugins: TIRELESS });
    expect(await hashOf(host, 'b')).toBe(await hashOf(host));
    const scared = await host.events('b', { events: ['flee.scared'] });
    expect(scared.events.map(({ tick }) => tick)).toEqual([0, 40, 110]);
  });

  it('seeks both ways, also after a restart, until a command branches off', async () => {
    const data = folderWith();
    const { host: first, bytes } = await recorded({ data });
    await first.openRecording('b', bytes);
    await first.rewind('b', 105);
    await first.rewind('b', 20);
    const host = await openHost({ data: crashed(data) });
    await host.step('b', { ticks: 30 });
    await host.rewind('a', 50);
    expect(await host.info('b')).toMatchObject({ tick: 50, lastTick: 110 });
    expect(await hashOf(host, 'b')).toBe(await hashOf(host));

    for (const id of ['a', 'b']) await host.step(id, { commands: [scare(4)], ticks: 70 });
    expect(await host.info('b')).not.toHaveProperty('lastTick');
    expect(await hashOf(host, 'b')).toBe(await hashOf(host));
  });

  it('keeps its future when commands are turned down, or throw', async () => {
    const { host } = await openGlade({}, { addPlugins: ['fuse'], settings: { fuse: { at: -1 } } });
    await host.step('a', { commands: [scare(1)], ticks: 10 });
    await host.openRecording('b', await host.recording('a'));
    expect((await host.send('b', [scare(99)])).results).toMatchObject([{ ok: false }]);
    await host.step('b', { commands: [scare(99)], ticks: 3 });
    await expect(host.send('b', [{ type: 'fuse.burn' }])).rejects.toMatchObject(coded('plugin_failed'));
    expect(await host.rewind('b', 10)).toMatchObject({ lastTick: 10 });
    expect(await hashOf(host, 'b')).toBe(await hashOf(host));
  });

  it('is observed without the names that it loses during a step', async () => {
    const { host } = await openGlade();
    await host.step('a', { ticks: 2 });
    await host.amend('a', { plugins: ['movement', 'energy'] });
    await host.step('a', { ticks: 2 });
    await host.openRecording('b', await host.recording('a'));
    const observe = {
      fields: ['sleep', 'species'],
      ids: [1],
      events: ['flee.scared'],
      nearby: { ids: [1], radius: 0 },
    };
    const reply = await host.step('b', { ticks: 4, observe });
    expect(reply).toMatchObject({ tick: 4, nearby: [{ id: 1 }] });
    expect(reply.creatures).toEqual([{ id: 1, species: 'embrix' }]);
  });

  it('is rewound and forked to before the commands of its last tick, and a restart keeps either side', async () => {
    const data = folderWith();
    const { host, bytes } = await recorded({ data });
    const restarted = async () => hashOf(await openHost({ data: crashed(data) }), 'b');
    await host.openRecording('b', bytes);
    await host.step('b', { ticks: 110 });
    expect(await restarted()).toBe(await hashOf(host));

    await host.fork('a', { id: 'before', tick: 110 });
    await host.fork('b', { id: 'fork', tick: 110 });
    await host.rewind('b', 110);
    const before = await hashOf(host, 'before');
    expect(before).not.toBe(await hashOf(host));
    expect([await hashOf(host, 'fork'), await hashOf(host, 'b'), await restarted()]).toEqual([before, before, before]);

    for (const id of ['a', 'b']) await host.step(id);
    expect(await hashOf(host, 'b')).toBe(await hashOf(host));
  });

  it('is held to the limits before it is unpacked', async () => {
    const { bytes } = await recorded();
    const host = await openHost({ limits: { maxMemoryBytes: 1e7 } });
    const huge = Buffer.from(bytes);
    huge.writeUInt32LE(1e9, 12);
    await expect(host.openRecording('b', huge)).rejects.toMatchObject(coded('limit_exceeded', 'maxMemoryBytes'));
  });

  it('from a newer release is refused as that', async () => {
    const { host, bytes } = await recorded();
    await expect(host.openRecording('b', bytes.fill(3, 8, 9))).rejects.toMatchObject(
      coded('format_too_new', 'format 3'),
    );
  });
});

it('recordings are packed one at a time, each from the history that there is in its turn', async () => {
  const { host } = await openGlade();
  const first = host.recording('a');
  const others = Array.from({ length: 5 }, () => host.recording('a'));
  await first;
  await host.step('a');
  const endOf = async (bytes: Promise<Uint8Array>) => (await readRecording(await bytes)).at(-1)!.end;
  expect([await endOf(first), await endOf(others.at(-1)!)]).toEqual([0, 1]);
});

it('a long headless run gives up checkpoints, and keeps its start', async () => {
  const simulation = Simulation.create(GLADE, catalogWith());
  const recorder = new Recorder(simulation, { checkpointTicks: 10, maxHistoryBytes: 100_000 });
  while (simulation.tick < 1234) recorder.advance();
  const segments = await readRecording(await recorder.finish());
  expect(segments.reduce((sum, { snapshot }) => sum + snapshot.length, 0)).toBeLessThanOrEqual(100_000);
  const replayer = new Replayer(segments, catalogWith());
  let ticks = 0;
  while (replayer.next()) ticks++;
  expect([ticks, replayer.simulation.hash()]).toEqual([1234, simulation.hash()]);
});

describe('under seeded mutation', () => {
  const mutation = fc.record({
    kind: fc.constantFrom('flip', 'digit', 'digit', 'cut', 'drop'),
    place: fc.noBias(fc.nat(1e6)),
    value: fc.integer({ min: 1, max: 255 }),
  });

  /** Changes one place among the first `span` bytes. A digit stays a digit, so that JSON still parses. */
  function mutated(
    bytes: Uint8Array,
    { kind, place, value }: { kind: string; place: number; value: number },
    span = bytes.length,
  ) {
    const copy = Buffer.from(bytes);
    const at = place % span;
    if (kind === 'cut') return copy.subarray(0, at);
    if (kind === 'drop') return Buffer.concat([copy.subarray(0, at), copy.subarray(at + value)]);
    const digit = kind === 'digit' ? copy.findIndex((byte, n) => n >= at && byte >= 48 && byte <= 57) : -1;
    if (digit >= 0) copy[digit] = 48 + (value % 10);
    else copy[at]! ^= value;
    return copy;
  }

  /** The codes of the errors of some attempts, each of which must succeed or give an error with a code. */
  async function codesOf(numRuns: number, attempt: (change: Parameters<typeof mutated>[1]) => Promise<unknown>) {
    const codes = new Set<string>();
    const property = fc.asyncProperty(mutation, async (change) => {
      await attempt(change).then(
        () => codes.add('ok'),
        (error: unknown) => {
          if (!isCoded(error)) throw error;
          codes.add(error.code);
        },
      );
    });
    await fc.assert(property, { seed: 6, numRuns });
    return [...codes].sort();
  }

  it('a snapshot gives nothing but clean errors, also with its checksum made right', async () => {
    const { host } = await recorded();
    const snapshot = await host.snapshot('a');
    const plain = await codesOf(200, (change) =>
      host.restore('b', mutated(snapshot, { ...change, kind: change.kind.replace('digit', 'flip') })),
    );
    expect(plain.filter((code) => code !== 'format_too_new')).toEqual(['invalid_snapshot']);
    const resealed = await codesOf(200, async (change) => {
      const bytes = mutated(snapshot, change);
      if (bytes.length > 16) bytes.write(new Hasher().bytes(bytes.subarray(0, -16)).digest(), bytes.length - 16);
      await host.restore('b', bytes);
      await host.step('b', { ticks: 2, observe: {} });
    });
    expect(resealed).toEqual(expect.arrayContaining(['ok', 'invalid_snapshot']));
  });

  it('a recording gives nothing but clean errors or its true end, also when it is packed again', async () => {
    const { host, bytes } = await recorded();
    const [catalog, hash] = [catalogWith([tireless]), await hashOf(host)];
    const replay = async (changed: Uint8Array) => {
      const replayer = new Replayer(await readRecording(changed), catalog);
      while (replayer.next());
      return replayer.simulation.hash();
    };
    const plain = await codesOf(200, async (change) => expect(await replay(mutated(bytes, change))).toBe(hash));
    expect(plain).toContain('invalid_recording');

    const body = gunzipSync(bytes.subarray(16));
    const repacked = await codesOf(200, (change) => {
      const changed = mutated(body, change, 4 + body.readUInt32LE(0));
      const head = Buffer.from(bytes.subarray(0, 16));
      head.writeUInt32LE(changed.length, 12);
      return replay(Buffer.concat([head, gzipSync(changed)]));
    });
    expect(repacked).toEqual(expect.arrayContaining(['invalid_recording', 'replay_mismatch', 'version_changed']));
  });
});
