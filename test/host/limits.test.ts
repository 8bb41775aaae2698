import { describe, expect, it, vi } from 'vitest';
import { createWorld, definePlugin, field, layer, Type } from 'wildtick';
import type { Host } from '../../src/host/host.ts';
import type { HostLimits } from '../../src/host/limits.ts';
import { folderWith } from '../support/cli.ts';
import { keepsake } from './keepsake.ts';
import { coded, crashed, GLADE, hashOf, openGlade, openHost, scare } from './support.ts';

const herd = (count: number) => ({ creatures: [{ species: 'voltik', count }] });
const spawn = (count: number) => [{ type: 'world.spawn', species: 'voltik', count }];
const times = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));

/** Each asks for `amount` of something whose limit is 10, on a host that has the glade's six creatures. */
const DEMANDS: [keyof HostLimits, string, (host: Host, amount: number) => Promise<unknown>][] = [
  ['maxCreatures', 'a scenario', (host, amount) => host.create(herd(amount))],
  ['maxCreatures', "a scenario's own limit", (host, amount) => host.create({ maxCreatures: amount })],
  ['maxCreatures', 'a snapshot', (host, amount) => host.restore('b', createWorld(herd(amount)).snapshot())],
  ['maxObstacles', 'a scenario', (host, amount) => host.create({ terrain: { scatter: { rock: amount } } })],
  ['maxObstacles', 'a change', (host, amount) => host.amend('a', { terrain: { scatter: { rock: amount - 6 } } })],
  ['maxObstacles', 'a fork', (host, amount) => host.fork('a', { terrain: { scatter: { rock: amount - 6 } } })],
  ['maxTicksPerStep', 'a step', (host, ticks) => host.step('a', { ticks })],
  [
    'maxCommandsPerBatch',
    'a batch',
    (host, amount) =>
      host.send(
        'a',
        times(amount, () => scare(1)),
      ),
  ],
  ['maxWorldsPerStep', 'a call', (host, amount) => host.stepMany(times(amount, (n) => ({ id: `w${n}` })))],
  ['maxCreaturesPerReply', 'a page', (host, limit) => host.creatures('a', { limit })],
  ['maxCreaturesPerReply', 'a step', (host, amount) => host.step('a', { commands: spawn(amount - 6), observe: {} })],
];

it.each(DEMANDS)('%s refuses %s just above it, by name, and takes one at it', async (name, _, demand) => {
  const { host } = await openGlade({ limits: { [name]: 10 } });
  const before = [await host.list(), await host.hash('a')];
  await expect(demand(host, 11)).rejects.toMatchObject(coded('limit_exceeded', `11 .* ${name} is 10\\.`));
  expect([await host.list(), await host.hash('a')]).toEqual(before);
  await demand(host, 10);
});

it('maxCreatures bounds spawns, also in a world from a snapshot that allows more', async () => {
  const { host, twin } = await openGlade({ limits: { maxCreatures: 10 } });
  expect((await host.send('a', spawn(5))).results).toMatchObject([{ ok: false, code: 'creature_limit' }]);
  await host.restore('b', twin.snapshot());
  await expect(host.send('b', spawn(5))).rejects.toMatchObject(coded('limit_exceeded', 'maxCreatures'));
  expect((await host.send('b', spawn(4))).results).toMatchObject([{ ok: true }]);
});

it('maxCreaturesPerReply counts over all worlds of a call', async () => {
  const { host } = await openGlade({ limits: { maxCreaturesPerReply: 10 } });
  await host.create(GLADE, 'b');
  const outcomes = await host.stepMany(['a', 'b'].map((id) => ({ id, observe: {} })));
  // On two threads, either may come first.
  expect(outcomes.map((outcome) => ('error' in outcome ? outcome.error.code : outcome.tick)).sort()).toEqual([
    1,
    'limit_exceeded',
  ]);
});

it('maxWorlds refuses one more world of any origin, but not a replacement', async () => {
  const { host, twin } = await openGlade({ limits: { maxWorlds: 1 } });
  const recording = await host.recording('a');
  for (const add of [
    () => host.create({}),
    () => host.fork('a'),
    () => host.fork('a', { tick: 0 }),
    () => host.restore('b', twin.snapshot()),
    () => host.openRecording('b', recording),
  ]) {
    await expect(add()).rejects.toMatchObject(coded('limit_exceeded', 'maxWorlds'));
  }
  expect(await host.create({}, 'a')).toMatchObject({ epoch: 2 });
});

it('maxQueuedWrites refuses a write that would wait behind too many', async () => {
  const { host } = await openGlade({ limits: { maxQueuedWrites: 2 } });
  const outcomes = await Promise.allSettled(times(4, () => host.step('a')));
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'fulfilled', 'rejected']);
  expect(outcomes[3]).toMatchObject({ reason: coded('world_busy', 'maxQueuedWrites') });
});

it('maxMemoryBytes holds over all worlds, and a deleted world makes room', async () => {
  const host = await openHost({ limits: { maxMemoryBytes: 30e6 } });
  const refusal = coded('limit_exceeded', 'maxMemoryBytes');
  await expect(host.create(herd(1_000_000))).rejects.toMatchObject(refusal);
  await host.create(herd(20_000), 'a');
  await host.create({}, 'b');
  await expect(host.fork('a')).rejects.toMatchObject(refusal);
  await expect(host.send('b', spawn(20_000))).rejects.toMatchObject(refusal);
  await host.delete('a');
  expect((await host.send('b', spawn(20_000))).results).toMatchObject([{ ok: true }]);
});

it('old history gives way to maxMemoryBytes, the longest first', async () => {
  const maxMemoryBytes = 5e6;
  const { host } = await openGlade({ limits: { maxMemoryBytes, checkpointTicks: 10 } });
  await host.create(GLADE, 'b');
  await host.step('b', { ticks: 50 });
  await host.step('a', { ticks: 5000 });
  expect((await host.metrics()).memoryBytes).toBeLessThanOrEqual(maxMemoryBytes);
  expect((await host.info('a')).oldestTick).toBeGreaterThan(0);
  expect((await host.info('b')).oldestTick).toBe(0);
});

it('a limit that is no whole number above 0 is refused by name', async () => {
  await expect(openHost({ limits: { maxWorlds: 0 } })).rejects.toMatchObject(coded('invalid_argument', 'maxWorlds'));
});

it('maxCreaturesPerReply counts things too', async () => {
  const host = await openHost({ plugins: [keepsake], limits: { maxCreaturesPerReply: 10 } });
  await host.create(
    { ...GLADE, addPlugins: ['keepsake'], things: times(11, (x) => ({ type: 'keepsake.cairn', x, z: 0 })) },
    'a',
  );
  const refusal = (amount: number) => coded('limit_exceeded', `${amount} .*things`);
  await expect(host.things('a')).rejects.toMatchObject(refusal(11));
  await expect(host.step('a', { observe: {} })).rejects.toMatchObject(refusal(6 + 11));
  const nearby = { ids: [1], radius: 9, limit: 6 };
  await expect(host.step('a', { observe: { ids: [], things: [], nearby } })).rejects.toMatchObject(refusal(6 + 6));
  expect((await host.things('a', { area: [-1, -1, 4.5, 1] })).things).toHaveLength(5);
  expect(await host.step('a', { observe: { things: [] } })).toMatchObject({ tick: 1 });
});

it.each([1000, 60_000])(
  'the start of the present tick stays when its commands fill a history of %i bytes',
  async (maxHistoryBytes) => {
    const data = folderWith();
    const { host, twin } = await openGlade({ data, limits: { maxHistoryBytes } });
    await host.step('a', { commands: [scare(2)], ticks: 3 });
    twin.send(scare(2));
    twin.step(3);
    for (let batch = 0; batch < 8; batch++)
      await host.send(
        'a',
        times(400, () => scare(1)),
      );
    await host.amend('a', { settings: { sleep: { energyRegen: 8 } } });
    const present = await hashOf(host);
    await host.openRecording('b', await host.recording('a'));
    await host.step('b', { ticks: 3 });
    expect(await hashOf(host, 'b')).toBe(present);

    for (const one of [await openHost({ data: crashed(data) }), host]) {
      expect(await one.hash('a')).toEqual({ tick: 3, hash: present });
      expect((await one.info('a')).oldestTick).toBeLessThanOrEqual(3);
      await one.rewind('a', 3);
      expect(await hashOf(one)).toBe(twin.hash());
    }
  },
);

describe("what a world's own plugins spawn", () => {
  const breed = definePlugin(
    { name: 'breed', settings: { count: Type.Integer({ default: 7 }), atStart: Type.Integer({ default: 0 }) } },
    {
      start: ({ spawn, settings }) =>
        void (settings.atStart > 0 && spawn({ species: 'voltik', count: settings.atStart })),
      step: ({ spawn, settings }) => void spawn({ species: 'voltik', count: settings.count }),
    },
  );
  const scenario = (settings: object) => ({ plugins: ['breed'], settings: { breed: settings } });

  it.each([
    ['maxCreatures', 50, 7],
    ['maxMemoryBytes', 5e6, 1000],
  ] as const)(
    'is held to %s: the world fails at its last whole tick, with the bits of the library',
    async (name, limit, count) => {
      const host = await openHost({ plugins: [breed], limits: { [name]: limit } });
      const twin = createWorld(scenario({ count }), { catalog: [breed] });
      await host.restore('a', twin.snapshot());
      await expect(host.step('a', { ticks: 500 })).rejects.toMatchObject(coded('limit_exceeded', name));
      const { tick, status, creatureCount } = await host.info('a');
      expect([status, creatureCount]).toEqual(['failed', tick * count]);
      if (name === 'maxCreatures') expect(creatureCount).toBe(49);
      else expect((await host.metrics()).memoryBytes).toBeLessThanOrEqual(limit + 128 * 1024);
      twin.step(tick);
      expect(await hashOf(host)).toBe(twin.hash());
      await host.rewind('a', tick - 1);
      await host.step('a');
      expect(await hashOf(host)).toBe(twin.hash());
    },
  );

  it('at the start counts too', async () => {
    const host = await openHost({ plugins: [breed], limits: { maxMemoryBytes: 5e6 } });
    await expect(host.create(scenario({ atStart: 500_000 }))).rejects.toMatchObject(
      coded('limit_exceeded', 'maxMemoryBytes'),
    );
    expect(await host.list()).toEqual([]);
  });
});

it('maxMemoryBytes counts layers before they are made, and a table for each species and personality', async () => {
  const start = vi.fn();
  const soil = definePlugin({ name: 'soil', layers: { depth: layer(field.number(), { cell: 1 }) } }, { start });
  const host = await openHost({ plugins: [soil], limits: { maxMemoryBytes: 6e6 } });
  const refusal = coded('limit_exceeded', 'maxMemoryBytes');
  await expect(host.create({ plugins: ['soil'], terrain: { halfSize: 500 } })).rejects.toMatchObject(refusal);
  expect(start).not.toHaveBeenCalled();
  const named = (prefix: string, count: number) => Object.fromEntries(times(count, (n) => [`${prefix}${n}`, {}]));
  await expect(host.create({ species: named('s', 245), personalities: named('p', 48) })).rejects.toMatchObject(refusal);
  await host.create({ species: named('s', 245) });
});
