import { describe, expect, it, vi } from 'vitest';
import { createWorld } from 'wildtick';
import type { Json } from '../../src/core/schema/json.ts';
import { folderWith } from '../support/cli.ts';
import {
  coded,
  crashed,
  framesOf,
  GLADE,
  hashOf,
  key,
  openGlade,
  openHost,
  scare,
  TIRELESS,
  type Options,
} from './support.ts';

describe('a step', () => {
  it('acts, advances and looks, just as the library does', async () => {
    const { host, twin } = await openGlade();
    const reply = await host.step('a', { commands: [scare(1)], ticks: 700, observe: {} });
    twin.send(scare(1));
    const { events } = twin.step(700);
    expect(reply).toMatchObject({ tick: 700, epoch: 1, results: [{ ok: true }], creatures: twin.creatures() });
    expect(reply.events).toEqual(events.map((event, n) => ({ ...event, seq: n + 1 })));
    expect(await hashOf(host)).toBe(twin.hash());
  });

  it('reports the events of commands since the last step, once', async () => {
    const { host } = await openGlade();
    await host.send('a', [scare(2)]);
    const observe = { events: ['flee.scared'] };
    expect((await host.step('a', { observe })).events).toMatchObject([{ type: 'flee.scared', creature: 2, tick: 0 }]);
    expect((await host.step('a', { observe })).events).toEqual([]);
  });

  it.each([
    [{ expectTick: 4 }, 'tick_mismatch'],
    [{ expectEpoch: 2 }, 'epoch_mismatch'],
    [{ ticks: -1 }, 'invalid_argument'],
    [{ ticks: 1_000_001 }, 'limit_exceeded'],
    [{ commands: [scare(1), { type: 'flee.scar' }] }, 'invalid_command'],
    [{ observe: { fields: ['enrgy'] } }, 'invalid_filter'],
    [{ observe: { nearby: { ids: [1] } } }, 'invalid_filter'],
    [{ reset: true, observe: null }, 'invalid_filter'],
  ])('with %j is refused, and changes nothing', async (request, code) => {
    const { host } = await openGlade();
    await host.step('a', { ticks: 3 });
    const before = [await host.info('a'), await host.hash('a')];
    await expect(host.step('a', { commands: [scare(1)], ...request })).rejects.toMatchObject({ code });
    expect([await host.info('a'), await host.hash('a')]).toEqual(before);
  });

  it('is refused while the world runs', async () => {
    const { host } = await openGlade();
    await host.control('a', { status: 'running' });
    await expect(host.step('a')).rejects.toMatchObject(coded('world_running', 'paused'));
  });

  it('with a repeated requestId gets its first reply, even while the first is under way', async () => {
    const { host } = await openGlade();
    const request = { ticks: 5000, expectTick: 0, requestId: 'r', commands: [scare(1)], observe: {} };
    const [first, second] = await Promise.all([host.step('a', request), host.step('a', request)]);
    await host.step('a', { requestId: 'later' });
    expect([second, await host.step('a', request)]).toEqual([first, first]);
    expect((await host.info('a')).tick).toBe(5001);
  });

  it('of many worlds gives each its own reply or error', async () => {
    const { host } = await openGlade();
    await host.create(GLADE, 'b');
    await host.step('b', { ticks: 9 });
    const outcomes = await host.stepMany([
      { id: 'a', ticks: 2, observe: { fields: ['hp'], ids: [1], layout: 'columns' } },
      { id: 'gone' },
      { id: 'b', reset: { seed: 0 }, ticks: 0 },
    ]);
    expect(outcomes).toMatchObject([
      { id: 'a', tick: 2, creatures: { id: [1], hp: [80] } },
      { id: 'gone', error: { code: 'world_not_found' } },
      { id: 'b', tick: 0, epoch: 2 },
    ]);
    expect(await hashOf(host, 'b')).toBe(createWorld({ ...GLADE, seed: 0 }).hash());
    await expect(host.stepMany([{ id: 'a' }, { id: 'a' }])).rejects.toMatchObject(coded('invalid_argument', 'twice'));
  });
});

describe('a world', () => {
  it('is not changed by being watched and read', async () => {
    const { host, twin } = await openGlade();
    const hashes: string[] = [];
    framesOf(host, { follow: 1, radius: 9 });
    for (let tick = 0; tick < 200; tick++) {
      await host.step('a', { observe: { nearby: { ids: [1, 2], radius: 30 } } });
      await Promise.all([host.stats('a'), host.creatures('a'), host.snapshot('a'), host.events('a')]);
      hashes.push(await hashOf(host));
    }
    expect(hashes).toEqual(hashes.map(() => (twin.step(), twin.hash())));
  });

  it('after a reset equals a new world, in a new epoch and without a past', async () => {
    const { host } = await openGlade({}, { seed: 3 });
    await host.step('a', { commands: [key('down'), scare(1)], ticks: 200 }, 'socket');
    expect(await host.reset('a')).toMatchObject({ seed: 3 });
    expect(await host.reset('a', { seed: 7 })).toMatchObject({ tick: 0, epoch: 3, status: 'paused' });
    await host.disconnect('socket');
    expect(await hashOf(host)).toBe(createWorld(GLADE).hash());
    expect(await host.events('a')).toMatchObject({ events: [], missed: 0 });
  });

  it('never gives an id twice, also across a restore', async () => {
    const { host } = await openGlade();
    await host.send('a', [{ type: 'world.remove', creature: 6 }]);
    await host.restore('b', await host.snapshot('a'));
    expect((await host.send('b', [{ type: 'world.spawn', species: 'voltik' }])).results).toEqual([
      { ok: true, ids: [7] },
    ]);
    await expect(host.creature('b', 6)).rejects.toMatchObject({ code: 'creature_not_found' });
  });

  it('takes a change of scenario while it runs, and is left alone by a refused one', async () => {
    const { host } = await openGlade();
    await host.control('a', { status: 'running' });
    await expect(host.amend('a', { plugins: ['sleep'] })).rejects.toMatchObject({ code: 'invalid_plugin' });
    expect(await host.amend('a', { plugins: TIRELESS })).toMatchObject({
      status: 'running',
      epoch: 2,
      plugins: TIRELESS,
    });
    const { events } = await host.events('a', { events: ['world.pluginsChanged'] });
    expect(events).toMatchObject([{ replaced: ['energy'] }]);
  });

  it('takes the seed of a revised scenario at its next reset', async () => {
    const { host } = await openGlade();
    const revised = { ...GLADE, seed: 8, plugins: TIRELESS };
    expect(await host.revise('a', revised)).toMatchObject({ seed: 7, plugins: TIRELESS });
    expect(await host.reset('a')).toMatchObject({ seed: 8, plugins: TIRELESS });
  });

  it('lists its creatures in pages', async () => {
    const { host } = await openGlade();
    const page = (after: number) => host.creatures('a', { species: ['voltik'], fields: [], limit: 2, after });
    expect(await page(0)).toEqual({ tick: 0, total: 3, creatures: [{ id: 4 }, { id: 5 }] });
    expect((await page(5)).creatures).toEqual([{ id: 6 }]);
    expect((await page(6)).creatures).toEqual([]);
  });

  it('keeps its newest events, and counts those that a reader missed', async () => {
    const { host } = await openGlade({ limits: { maxKeptEvents: 4 } });
    const spawn = (count: number) => host.send('a', [{ type: 'world.spawn', species: 'voltik', count }]);
    const read = async (request: object) => {
      const { events, ...rest } = await host.events('a', request);
      return { seqs: events.map(({ seq }) => seq), ...rest };
    };
    await spawn(5);
    expect(await read({ after: 0 })).toEqual({ seqs: [2, 3, 4, 5], missed: 1, seq: 5 });
    expect(await read({ after: 2, limit: 2 })).toEqual({ seqs: [3, 4], missed: 0, seq: 4 });
    expect(await read({ after: 99 })).toEqual({ seqs: [], missed: 0, seq: 5 });
    await spawn(10_005);
    expect(await read({ after: 5 })).toEqual({ seqs: [10_007, 10_008, 10_009, 10_010], missed: 10_001, seq: 10_010 });
  });

  it('sums up its creatures, and times each plugin', async () => {
    const host = await openHost();
    const creatures = [20, 40, 90].map((level) => ({ species: 'embrix', energy: { level } }));
    await host.create({ creatures }, 'a');
    await host.send('a', [scare(1)]);
    expect((await host.stats('a')).fields).toMatchObject({
      'energy.level': { min: 20, max: 90, mean: 50 },
      'flee.scared': { count: 1, mean: 1 / 3 },
      species: { counts: { embrix: 3, voltik: 0 } },
    });
    await host.step('a', { ticks: 10 });
    const { timing } = await host.stats('a');
    expect(Object.keys(timing.pluginMs)).toEqual([...(await host.info('a')).plugins, 'world']);
    expect([timing.ticks, (await host.metrics()).ticks]).toEqual([10, 10]);
    expect(timing.tickMs).toBeGreaterThan(0);
  });

  it('tells a watcher when it has changed, and when it is deleted', async () => {
    const { host } = await openGlade();
    const ticks: number[] = [];
    const ends: unknown[] = [];
    host.watch('a', (end) =>
      end
        ? ends.push(end)
        : void host.info('a').then(
            ({ tick }) => ticks.push(tick),
            () => {},
          ),
    );
    await vi.waitUntil(() => ticks.includes(0), 30_000);
    await host.step('a', { ticks: 2 });
    await vi.waitUntil(() => ticks.includes(2), 30_000);
    await host.delete('a');
    await vi.waitUntil(() => ends.length > 0, 30_000);
    expect(ends).toMatchObject([coded('world_not_found')]);
  });
});

describe('a local observation', () => {
  it('lists the nearest creatures, things and obstacles, as a search of all would', async () => {
    const host = await openHost();
    await host.create({ extends: 'wilds' }, 'a');
    const [radius, limit] = [40, 5];
    const ids = [1, 2, 3, 9999];
    const reply = await host.step('a', { ticks: 50, observe: { fields: ['x', 'z'], nearby: { ids, radius, limit } } });
    const { obstacles } = (await host.scenario('a')).terrain;
    const all = reply.creatures as { id: number; x: number; z: number }[];
    const around = (id: number, rows: readonly object[], hasRim = false) => {
      const centre = all.find((creature) => creature.id === id);
      return (centre ? (rows as { x: number; z: number; radius: number }[]) : [])
        .map((row) => ({ ...row, dx: row.x - centre!.x, dz: row.z - centre!.z }))
        .map((row) => ({ ...row, distance: Math.sqrt(row.dx * row.dx + row.dz * row.dz) - (hasRim ? row.radius : 0) }))
        .filter(({ distance }) => distance <= radius)
        .sort((a, b) => a.distance - b.distance)
        .slice(0, limit);
    };
    expect(reply.nearby![0]!.things).not.toEqual([]);
    expect(reply.nearby).toEqual(
      ids.map((id) => ({
        id,
        creatures: around(
          id,
          all.filter((other) => other.id !== id),
        ),
        things: around(id, reply.things!),
        obstacles: around(id, obstacles, true),
      })),
    );
  });
});

describe('a socket that closes', () => {
  const drive = (x: number) => ({ type: 'movement.drive', creature: 2, x, z: 0 }) as const;

  it('has its keys cancelled and its drives stopped', async () => {
    const { host, twin } = await openGlade();
    await host.step('a', { commands: [key('down'), drive(1)], ticks: 3 }, 'socket');
    await host.disconnect('socket');
    twin.sendAll([key('down'), drive(1)]);
    twin.step(3);
    twin.sendAll([key('cancel'), drive(0)]);
    expect(await hashOf(host)).toBe(twin.hash());
    expect((await host.creature('a', 1)).stance).toMatchObject({ base: 'standing', proneHeld: false });
  });

  it.each([
    ['another socket', 'other'],
    ['a request', undefined],
  ])('leaves alone what %s has taken over', async (_, sender) => {
    const { host } = await openGlade();
    await host.send('a', [drive(1)], 'socket');
    await host.send('a', [drive(-1)], sender);
    const before = await hashOf(host);
    await host.disconnect('socket');
    expect(await hashOf(host)).toBe(before);
  });

  it('lets go of a key whose press was still waiting its turn', async () => {
    const { host } = await openGlade();
    await Promise.all([
      host.step('a', { ticks: 5000 }),
      host.send('a', [key('down')], 'socket'),
      host.disconnect('socket'),
    ]);
    expect(((await host.creature('a', 1)).stance as Json).proneHeld).toBe(false);
  });

  it('leaves an order alone that has taken the place of its drive', async () => {
    const { host } = await openGlade({}, { plugins: ['movement', 'steering'] });
    await host.send('a', [drive(1)], 'socket');
    await host.send('a', [{ type: 'steering.follow', creature: 2, target: 1 }]);
    await host.disconnect('socket');
    await host.step('a', { ticks: 2 });
    expect(await host.creature('a', 2)).toMatchObject({ steering: { order: 'follow' } });
  });

  it('stops its drive even if the plugin of its key has left the world', async () => {
    const { host } = await openGlade();
    await host.send('a', [key('down'), drive(1)], 'socket');
    await host.amend('a', { plugins: ['movement'] });
    await host.disconnect('socket');
    await host.step('a', { ticks: 120 });
    expect((await host.creature('a', 2)).movement).toMatchObject({ speed: 0 });
  });
});

it('every way to start a world anew sets its speed to 1', async () => {
  const { host } = await openGlade();
  for (const start of [() => host.reset('a'), () => host.step('a', { reset: true }), () => host.create(GLADE, 'a')]) {
    await host.control('a', { speed: 5 });
    await start();
    expect(await host.info('a')).toMatchObject({ speed: 1 });
  }
});

it('a replacement that waits behind a long step creates the world if that is deleted meanwhile', async () => {
  const { host } = await openGlade();
  const writes = Promise.allSettled([host.step('a', { ticks: 1_000_000 }), host.create({ seed: 3 }, 'a')]);
  await host.delete('a');
  expect(await writes).toMatchObject([{ reason: coded('world_not_found') }, { value: { seed: 3, tick: 0 } }]);
  expect(await host.list()).toMatchObject([{ id: 'a', seed: 3 }]);
});

describe('what a socket held in the past', () => {
  const drive = (x: number) => ({ type: 'movement.drive', creature: 1, x, z: 0 }) as const;

  /** A socket has held a key and a drive from tick 0 to 10, and the twin stands at tick 5. */
  async function held(options: Options = {}) {
    const { host, twin } = await openGlade({ ...options, limits: { checkpointTicks: 4 } });
    await host.step('a', { commands: [key('down'), drive(1)], ticks: 10 }, 'socket');
    await host.step('a', { commands: [key('up'), drive(0)], ticks: 10 }, 'socket');
    twin.sendAll([key('down'), drive(1)]);
    twin.step(5);
    return { host, twin };
  }

  it('is there after a rewind or a fork, and is let go by logged commands when the world advances', async () => {
    const data = folderWith();
    const { host: first, twin } = await held({ data });
    await first.close();
    const host = await openHost({ data });
    await host.fork('a', { id: 'b', tick: 5 });
    await host.fork('b', { id: 'c' });
    await host.rewind('a', 5);
    const ids = ['a', 'b', 'c'];
    for (const id of ids) expect(await hashOf(host, id)).toBe(twin.hash());
    twin.sendAll([key('cancel'), drive(0)]);
    twin.step(2);
    for (const id of ids) {
      await host.step(id, { ticks: 3 });
      await host.rewind(id, 7);
      expect(await hashOf(host, id)).toBe(twin.hash());
    }
  });

  it('stays if a socket holds it now, or a request has taken it over', async () => {
    const { host, twin } = await held();
    await host.send('a', [key('down')], 'socket');
    await host.rewind('a', 5);
    await host.step('a', { commands: [drive(-1)], ticks: 2 });
    twin.send(drive(-1));
    twin.step(2);
    expect(await hashOf(host)).toBe(twin.hash());
  });

  it('stays while a recording plays, and is let go once a command branches off', async () => {
    const { host, twin } = await held();
    await host.openRecording('b', await host.recording('a'));
    await host.step('b', { ticks: 5 });
    expect(await hashOf(host, 'b')).toBe(twin.hash());
    await host.step('b', { commands: [scare(2)] });
    twin.sendAll([scare(2), key('cancel'), drive(0)]);
    twin.step();
    expect(await hashOf(host, 'b')).toBe(twin.hash());
  });
});

it.each(['at once', 'after a restart'])(
  'a world that is deleted and made again %s has none of its old epochs',
  async (when) => {
    const data = folderWith();
    let { host } = await openGlade({ data });
    await host.reset('a');
    await host.delete('a');
    if (when !== 'at once') host = await openHost({ data: crashed(data) });
    expect(await host.create(GLADE, 'a')).toMatchObject({ epoch: 3 });
    await expect(host.step('a', { expectEpoch: 1 })).rejects.toMatchObject(coded('epoch_mismatch'));
    expect(await host.create(GLADE, 'b')).toMatchObject({ epoch: 1 });
  },
);

it('a misspelt nearby is told the right word', async () => {
  const { host } = await openGlade();
  await expect(host.step('a', { observe: { nearbi: {} } })).rejects.toMatchObject(
    coded('invalid_filter', 'Did you mean "nearby"'),
  );
});
