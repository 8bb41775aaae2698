import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { definePlugin, field, Type } from 'wildtick';
import { catalogWith } from '../../../src/built-ins.ts';
import { Host } from '../../../src/host/host.ts';
import { folderWith } from '../../support/cli.ts';
import { coded, crashed, framesOf, GLADE } from '../support.ts';

/** Adds `by`, as a default, to the first creature's total in each tick. Without one it throws. */
function adder(by: number | undefined) {
  const plugin = definePlugin(
    { name: 'adder', fields: { total: field.number() }, settings: { by: Type.Number({ default: by ?? 0 }) } },
    {
      step({ fields, settings }) {
        if (by === undefined) throw new Error('Bang.');
        fields.total[0]! += settings.by;
      },
    },
  );
  return { catalog: catalogWith([plugin]), digests: { adder: String(by) } };
}

const ADDING = { ...GLADE, addPlugins: ['adder'] };
const reload = async (host: Host, code: Parameters<Host['prepareReload']>[0]) => (await host.prepareReload(code))();
const totalOf = async (host: Host, id = 'a') => ((await host.creature(id, 1)).adder as { total: number }).total;

async function open(by: number | undefined, options: { data?: string; takesEdits?: boolean } = {}) {
  const host = await Host.open({ ...adder(by), limits: { checkpointTicks: 120 }, ...options });
  onTestFinished(() => host.close());
  if (!host.has('a')) await host.create(ADDING, 'a');
  return host;
}

describe('a reload', () => {
  it('goes on with the state, in a new epoch and a new history, and leaves other worlds alone', async () => {
    const host = await open(1);
    await host.create(GLADE, 'plain');
    await host.stepMany([
      { id: 'a', ticks: 10 },
      { id: 'plain', ticks: 10 },
    ]);
    const frames = framesOf(host, { ids: [1], fields: ['adder'] });
    expect(await reload(host, adder(100))).toEqual(['a']);
    await host.step('a');
    expect(frames.map(({ creatures }) => creatures['adder.total'])).toEqual([[10], [10], [110]]);
    expect(await host.list()).toMatchObject([
      { epoch: 2, oldestTick: 10 },
      { epoch: 1, oldestTick: 0 },
    ]);
    await expect(host.rewind('a', 9)).rejects.toMatchObject(coded('tick_not_kept'));
    await host.amend('plain', { addPlugins: ['adder'] });
    await host.step('plain');
    expect(await totalOf(host, 'plain')).toBe(100);
  });

  it('also ends the history of a world that used the plugin earlier', async () => {
    const host = await open(1);
    await host.step('a', { ticks: 10 });
    await host.amend('a', { plugins: ['movement'] });
    await reload(host, adder(2));
    expect(await host.info('a')).toMatchObject({ oldestTick: 10 });
  });

  it('waits for a step that is under way', async () => {
    const host = await open(1);
    const step = host.step('a', { ticks: 5000 });
    await reload(host, adder(2));
    expect([(await step).epoch, await totalOf(host)]).toEqual([1, 5000]);
  });

  it('that a world cannot take changes nothing', async () => {
    const host = await open(1);
    await expect(reload(host, { catalog: catalogWith(), digests: {} })).rejects.toMatchObject(
      coded('invalid_plugin', 'world "a".*adder'),
    );
    await host.step('a');
    expect([await totalOf(host), (await host.info('a')).epoch]).toEqual([1, 1]);
  });

  it('sets a world running again that the last edit had failed', async () => {
    const host = await open(undefined);
    await host.control('a', { status: 'running' });
    await vi.waitUntil(async () => (await host.info('a')).status === 'failed', 30_000);
    await reload(host, adder(1));
    await vi.waitUntil(async () => (await totalOf(host)) > 0, 30_000);
    expect(await host.info('a')).not.toHaveProperty('error');
  });

  it('keeps nothing of the old code, two hundred times over', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc') as () => void;
    const host = await open(0);
    await host.amend('a', { plugins: ['adder'] });
    const plugins: WeakRef<object>[] = [];
    host.subscribe('a', { format: 'binary', frameRate: { every: 1 }, filters: {} }, {}, { show() {}, fail() {} });
    for (let by = 1; by <= 200; by++) {
      const code = adder(by);
      plugins.push(new WeakRef(code.catalog.plugins.get('adder')!));
      await reload(host, code);
      await host.step('a', { observe: {} });
    }
    await new Promise((resolve) => setImmediate(resolve));
    collect();
    expect(await totalOf(host)).toBe((200 * 201) / 2);
    // The compiler may hold on to a few.
    expect(plugins.filter((plugin) => plugin.deref()).length).toBeLessThan(10);
  });
});

describe('a restart that finds other code', () => {
  async function stored() {
    const data = folderWith();
    await (await open(1, { data })).step('a', { ticks: 230 });
    return crashed(data);
  }
  /** The same default, so that only the code differs. */
  const edited = {
    catalog: catalogWith([
      definePlugin(
        { name: 'adder', fields: { total: field.number() }, settings: { by: Type.Number({ default: 1 }) } },
        { step: ({ fields }) => void (fields.total[0]! += 7) },
      ),
    ]),
    digests: { adder: 'edited' },
  };

  it.each([
    [
      true,
      {
        status: 'paused',
        tick: 120,
        oldestTick: 120,
        upgrade: { lostTicks: 110, message: expect.stringContaining('"adder"') },
      },
    ],
    [false, { status: 'failed', error: { code: 'replay_mismatch' } }],
  ])('with takesEdits %s', async (takesEdits, info) => {
    const host = await Host.open({ ...edited, data: await stored(), takesEdits });
    onTestFinished(() => host.close());
    expect(await host.info('a')).toMatchObject(info);
  });

  it('is told from one that finds the same', async () => {
    const host = await open(1, { data: await stored(), takesEdits: true });
    expect(await host.info('a')).toMatchObject({ tick: 230, oldestTick: 0 });
  });
});
