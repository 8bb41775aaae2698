import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { definePlugin, field, Type } from 'wildtick';
import type { Host } from '../../../src/host/host.ts';
import { folderWith } from '../../support/cli.ts';
import { coded, crashed, framesOf, fuse, GLADE, hashOf, openGlade, openHost, scare } from '../support.ts';

/** The glade with a command that takes 5 ms on a clock that otherwise stands still, and a count of those done. */
async function openSlow(data?: string) {
  const clock = { now: performance.now(), toils: 0 };
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  onTestFinished(() => spy.mockRestore());
  const slow = definePlugin(
    { name: 'slow', fields: { luck: field.number() }, commands: { toil: { n: Type.Integer() } } },
    {
      commands: {
        toil({ count, fields: { luck }, random }, { n }) {
          luck[n % count]! += count * random(n % count);
          clock.now += 5;
          clock.toils++;
        },
      },
    },
  );
  const plugins = [slow, fuse];
  const changes = { addPlugins: ['slow', 'fuse'], settings: { fuse: { at: -1 } } };
  return { ...(await openGlade({ plugins, data }, changes)), clock, plugins };
}

const toil = (length: number) => Array.from({ length }, (_, n) => ({ type: 'slow.toil', n }));
const remove = (creature: number) => ({ type: 'world.remove', creature });
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** The most commands that were done in one turn of the event loop while some work went on. */
async function mostInATurn(clock: { toils: number }, start: () => Promise<unknown>): Promise<number> {
  let [most, before, isDone] = [0, clock.toils, false];
  const work = start().finally(() => (isDone = true));
  do {
    await nextTurn();
    [most, before] = [Math.max(most, clock.toils - before), clock.toils];
  } while (!isDone);
  await work;
  return most;
}

describe('a long batch', () => {
  it('gives way to the event loop wherever it is carried out, with the bits of one piece', async () => {
    const { host, twin, clock } = await openSlow();
    const commands = [...toil(20), remove(2), remove(2), remove(3), scare(3), ...toil(20), remove(4)];
    const results = twin.sendAll(commands as never);
    twin.step(2);
    const playing = async () => {
      await host.control('b', { status: 'running' });
      for (; (await host.info('b')).status === 'running'; await nextTurn()) clock.now += 20;
    };
    const ways: [string, () => Promise<unknown>][] = [
      ['a', async () => expect(await host.step('a', { commands, ticks: 2 })).toMatchObject({ results })],
      ['a', () => host.rewind('a', 2)],
      ['fork', () => host.fork('a', { id: 'fork', tick: 2 })],
      ['b', async () => host.openRecording('b', await host.recording('a')).then(() => host.step('b', { ticks: 2 }))],
      ['b', () => host.rewind('b', 0).then(playing)],
    ];
    for (const [id, way] of ways) {
      expect(await mostInATurn(clock, way)).toBeOneOf([1, 2, 3, 4]);
      expect(await hashOf(host, id)).toBe(twin.hash());
    }
  });

  it('is seen whole by readers, and holds up neither the list nor other worlds', async () => {
    const { host, twin, clock } = await openSlow();
    await host.create(GLADE, 'b');
    const sent = host.send('a', toil(50));
    const reads = Promise.all([hashOf(host), host.recording('a')]);
    await Promise.all([host.list(), host.info('a'), host.step('b'), host.recording('b')]);
    await nextTurn();
    const [hash, bytes] = await reads;
    await sent;
    twin.sendAll(toil(50) as never);
    await host.openRecording('c', bytes);
    expect([hash, await hashOf(host, 'c')]).toEqual([twin.hash(), twin.hash()]);

    const before = clock.toils;
    const again = host.send('a', toil(50));
    const frames = framesOf(host, { fields: ['slow'] });
    await Promise.all([host.list(), host.info('a'), host.step('b')]);
    expect([clock.toils - before < 50, frames]).toEqual([true, []]);
    await again;
    expect(frames).toHaveLength(1);
  });

  it('gives a viewer that opens amid it a first frame, and the others none out of turn', async () => {
    const { host } = await openSlow();
    const early = framesOf(host, { ids: [] }, 'a', 10);
    await host.step('a', { ticks: 13 });
    const sent = host.send('a', toil(50));
    const late = framesOf(host, { ids: [] }, 'a', 10);
    await sent;
    await host.step('a', { ticks: 7 });
    expect([early, late].map((frames) => frames.map(({ tick }) => tick))).toEqual([
      [0, 10, 20],
      [13, 20],
    ]);
  });

  it.each<[string, (host: Host) => Promise<void>]>([
    ['world_not_found', (host) => host.delete('a')],
    ['shutting_down', (host) => host.close()],
  ])('and its readers are cut off with %s', async (code, end) => {
    const { host } = await openSlow();
    const calls = Promise.allSettled([host.send('a', toil(50)), host.hash('a')]);
    await end(host);
    expect(await calls).toMatchObject([{ reason: coded(code) }, { reason: coded(code) }]);
  });

  it('is not stored in part, and the write before it is', async () => {
    const data = folderWith();
    const { host, twin, plugins } = await openSlow(data);
    const first = host.send('a', [scare(1)]);
    const second = host.send('a', toil(5000)).catch((error: unknown) => error);
    await first;
    const copy = crashed(data);
    await host.close();
    expect(await second).toMatchObject(coded('shutting_down'));
    twin.send(scare(1));
    for (const folder of [copy, data])
      expect(await hashOf(await openHost({ data: folder, plugins }))).toBe(twin.hash());
  });

  it('that throws at its end leaves nothing behind', async () => {
    const { host, twin } = await openSlow();
    const sent = host.send('a', [...toil(20), { type: 'fuse.burn' }]);
    const read = hashOf(host);
    await expect(sent).rejects.toMatchObject(coded('plugin_failed'));
    expect(await read).toBe(twin.hash());
  });
});
