import { expect, it, vi } from 'vitest';
import { definePlugin, field, query, Type } from 'wildtick';
import { folderWith } from '../../support/cli.ts';
import { coded, crashed, GLADE, hashOf, openGlade, openHost, scare } from '../support.ts';

function forever(): void {
  for (;;);
}

/** At tick `at`, on `spin` and `brood`, and with a negative `at` for a new creature, it never returns. `ponder` takes 5 ms. */
const spin = definePlugin(
  {
    name: 'spin',
    fields: { turns: field.integer() },
    settings: { at: Type.Integer({ default: 5 }) },
    commands: { spin: {} },
    reports: { calm: Type.Boolean() },
    queries: { ponder: query({}, { returns: {} }), brood: query({}, { returns: {} }) },
  },
  {
    spawn: ({ settings }) => void (settings.at < 0 && forever()),
    step({ tick, fields, settings }) {
      fields.turns[0]!++;
      if (tick === settings.at) forever();
    },
    commands: { spin: forever },
    report: ({ tick }) => (tick === 2 && forever(), { calm: true }),
    queries: {
      brood: () => (forever(), {}),
      ponder: () => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5), {}),
    },
  },
);
const options = { plugins: [spin], limits: { maxTickSeconds: 2 } };
const failure = (hook: string) => coded('plugin_failed', `"spin" failed in ${hook}.*maxTickSeconds`);

it('a hook that does not return fails its world at the last whole tick, and the others lose nothing', async () => {
  const data = folderWith();
  const { host, twin } = await openGlade({ ...options, data }, { addPlugins: ['spin'] });
  await host.create(GLADE, 'b');
  await host.create(GLADE, 'c');
  const outcomes = await host.stepMany(['b', 'a', 'c'].map((id) => ({ id, ticks: 9, commands: [scare(1)] })));
  expect(outcomes).toMatchObject([
    { tick: 9 },
    { error: { ...failure('step'), plugin: 'spin', hook: 'step' } },
    { tick: 9 },
  ]);
  twin.send(scare(1));
  twin.step(4);
  for (const one of [host, await openHost({ ...options, data: crashed(data) })]) {
    expect(await one.info('a')).toMatchObject({ status: 'failed', tick: 4, error: failure('step') });
    expect([await hashOf(one), await hashOf(one, 'b')]).toEqual([twin.hash(), await hashOf(one, 'c')]);
  }
  await host.amend('a', { settings: { spin: { at: 0 } } });
  expect(await host.step('a', { ticks: 9 })).toMatchObject({ tick: 13 });
});

it('so it does in a running world', async () => {
  const { host } = await openGlade(options, { addPlugins: ['spin'] });
  await host.control('a', { status: 'running', speed: 100 });
  await vi.waitUntil(async () => (await host.info('a')).status === 'failed', 30_000);
  expect(await host.creature('a', 1)).toMatchObject({ spin: { turns: 4 } });
});

it('a world that cannot be made in time is refused, and leaves nothing', async () => {
  const host = await openHost(options);
  const scenario = { ...GLADE, addPlugins: ['spin'], settings: { spin: { at: -1 } } };
  await expect(host.create(scenario, 'a')).rejects.toMatchObject(failure('spawn'));
  expect(await host.list()).toEqual([]);
  expect(await host.create(GLADE, 'a')).toMatchObject({ epoch: 1 });
});

it('a batch of queries that are only slow together is refused, and fails no world', async () => {
  const { host } = await openGlade(options, { addPlugins: ['spin'] });
  const queries = Array(1000).fill({ type: 'spin.ponder' });
  await expect(host.query('a', queries)).rejects.toMatchObject(coded('limit_exceeded', 'maxTickSeconds'));
  expect(await host.step('a')).toMatchObject({ tick: 1 });
});

it('a query that does not return costs only its own request', async () => {
  const { host, twin } = await openGlade(options, { addPlugins: ['spin'] });
  await host.step('a', { ticks: 2, commands: [scare(1)] });
  await expect(host.query('a', [{ type: 'spin.brood' }])).rejects.toMatchObject(failure('spin.brood'));
  expect(await host.step('a')).toMatchObject({ tick: 3, epoch: 1 });
  twin.send(scare(1));
  twin.step(3);
  expect(await hashOf(host)).toBe(twin.hash());
});

it('so it does amid a long step', async () => {
  const data = folderWith();
  const { host, twin } = await openGlade({ ...options, data }, { addPlugins: ['spin'], settings: { spin: { at: 0 } } });
  const step = host.step('a', { ticks: 3000, commands: [scare(1)] });
  await expect(host.query('a', [{ type: 'spin.brood' }])).rejects.toMatchObject(failure('spin.brood'));
  await step;
  expect(await host.step('a')).toMatchObject({ tick: 3001, epoch: 1 });
  twin.send(scare(1));
  twin.step(3001);
  for (const one of [host, await openHost({ ...options, data: crashed(data) })])
    expect(await hashOf(one)).toBe(twin.hash());
});

it('a report that does not return ends the sockets that asked for it, and the others get their frames', async () => {
  const { host } = await openGlade(options, { addPlugins: ['spin'] });
  await host.create(GLADE, 'b');
  const watch = (id: string, filters: object) => {
    const heard: { tick?: number; error?: unknown } = {};
    const show = ({ frame }) => (heard.tick = JSON.parse(Buffer.from(frame).toString()).tick);
    const view = { format: 'json', frameRate: { rate: 60 }, filters } as const;
    host.subscribe(id, view, {}, { show, fail: (error) => (heard.error = error) });
    return heard;
  };
  const [asking, other] = [watch('a', { reports: ['spin'] }), watch('b', {})];
  await host.stepMany(['a', 'b'].map((id) => ({ id, ticks: 2 })));
  await vi.waitUntil(() => asking.error && other.tick === 2, { timeout: 20_000 });
  expect([asking.error, other.error]).toMatchObject([failure('report'), undefined]);
  expect(await host.info('a')).toMatchObject({ status: 'failed', tick: 2 });
});
