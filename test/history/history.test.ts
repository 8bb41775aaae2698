import { describe, expect, it, vi } from 'vitest';
import { definePlugin } from 'wildtick';
import { coded, framesOf, fuse, GLADE, hashOf, openGlade, scare, TIRELESS } from '../host/support.ts';

const limits = { checkpointTicks: 20 };

describe('history', () => {
  it('gives back every tick as it was first reached, also across a swap of plugins', async () => {
    const { host } = await openGlade({ limits });
    const reached = [await hashOf(host)];
    for (let tick = 0; tick < 70; tick++) {
      if (tick % 10 === 0) await host.send('a', [scare(1 + tick / 10)]);
      if (tick === 30) await host.amend('a', { plugins: TIRELESS });
      await host.step('a');
      reached.push(await hashOf(host));
    }
    for (let tick = 70; tick >= 0; tick--) {
      await host.fork('a', { id: 'b', tick });
      const { plugins } = await host.rewind('a', tick);
      expect([await hashOf(host), await hashOf(host, 'b')]).toEqual([reached[tick], reached[tick]]);
      expect(plugins.includes('energy:tireless')).toBe(tick > 30);
      await host.delete('b');
    }
  });

  it('is discarded after the tick of a rewind', async () => {
    const { host, twin } = await openGlade({ limits });
    await host.step('a', { ticks: 10 });
    await host.step('a', { commands: [scare(1)], ticks: 40 });
    expect(await host.rewind('a', 10)).toMatchObject({ tick: 10, epoch: 2 });
    await expect(host.rewind('a', 11)).rejects.toMatchObject(coded('tick_not_kept', 'at most 10'));
    await host.step('a', { ticks: 40 });
    await host.rewind('a', 15);
    twin.step(15);
    expect(await hashOf(host)).toBe(twin.hash());
  });

  it('answers "what if" from the same moment with the same draws', async () => {
    const { host, twin } = await openGlade({ limits });
    const changes = { species: { embrix: { energy: { drain: 3 } } } };
    await host.step('a', { ticks: 90 });
    expect(await host.fork('a', { id: 'b', tick: 33, ...changes })).toMatchObject({ tick: 33, oldestTick: 33 });
    await host.step('b', { ticks: 200 });
    twin.step(33);
    const fork = twin.fork(changes);
    fork.step(200);
    expect(await hashOf(host, 'b')).toBe(fork.hash());
    expect(await host.info('a')).toMatchObject({ tick: 90, epoch: 1 });
    await expect(host.fork('a', { id: 'b' })).rejects.toMatchObject({ code: 'world_exists' });
  });

  it('is bounded in bytes, and refuses an older tick by name', async () => {
    const { host, twin } = await openGlade({ limits: { ...limits, maxHistoryBytes: 100_000 } });
    await host.step('a', { ticks: 1000 });
    const { oldestTick } = await host.info('a');
    expect((await host.stats('a')).historyBytes).toBeLessThanOrEqual(100_000);
    const refusal = coded('tick_not_kept', `oldestTick is ${oldestTick}\\.`);
    await expect(host.rewind('a', oldestTick - 1)).rejects.toMatchObject(refusal);
    await expect(host.fork('a', { tick: oldestTick - 1 })).rejects.toMatchObject(refusal);
    await host.rewind('a', oldestTick);
    twin.step(oldestTick);
    expect(await hashOf(host)).toBe(twin.hash());
  });

  it('stays bounded under commands to a world that never steps', async () => {
    const { host } = await openGlade({ limits: { maxHistoryBytes: 200_000 } });
    for (let batch = 0; batch < 30; batch++) {
      await host.send('a', Array(500).fill({ type: 'world.update', creature: 1, hp: batch }));
      expect((await host.stats('a')).historyBytes).toBeLessThanOrEqual(200_000);
    }
    expect(await host.rewind('a', 0)).toMatchObject({ tick: 0, oldestTick: 0 });
  });

  it('replays less than one checkpoint interval for a seek', async () => {
    const step = vi.fn();
    const { host } = await openGlade(
      { limits, plugins: [definePlugin({ name: 'spy' }, { step })] },
      { addPlugins: ['spy'] },
    );
    await host.step('a', { ticks: 500 });
    step.mockClear();
    await host.rewind('a', 439);
    expect(step).toHaveBeenCalledTimes(19);
  });

  it('refuses to invent a past for a plugin that keeps state outside the world', async () => {
    let calls = 0;
    const leaky = definePlugin({ name: 'leaky' }, { step: ({ hp }) => void (hp[0] = ++calls / 1000) });
    const { host } = await openGlade({ plugins: [leaky] }, { addPlugins: ['leaky'] });
    await host.step('a', { ticks: 150 });
    await expect(host.rewind('a', 120)).rejects.toMatchObject(coded('replay_mismatch', 'tick 100'));
    expect(await host.info('a')).toMatchObject({ tick: 150, epoch: 1 });
  });
});

describe('a world in which a hook throws', () => {
  const burnt = async (host: { creatures(id: string, filters: object): Promise<{ creatures: unknown }> }, id = 'a') =>
    ((await host.creatures(id, { layout: 'columns' })).creatures as Record<string, number[]>)['fuse.burnt'];

  it('fails alone, names plugin and tick, and shows its last whole tick', async () => {
    const { host, twin } = await openGlade({}, { addPlugins: ['fuse'] });
    await host.create(GLADE, 'b');
    const [failed, other] = await host.stepMany([
      { id: 'a', ticks: 9, commands: [scare(1)] },
      { id: 'b', ticks: 9 },
    ]);
    const error = { code: 'plugin_failed', plugin: 'fuse', hook: 'step', tick: 5 };
    expect([failed, other]).toMatchObject([{ error }, { tick: 9 }]);
    expect(await host.info('a')).toMatchObject({ status: 'failed', tick: 4, error });
    twin.send(scare(1));
    twin.step(4);
    expect([await hashOf(host), await burnt(host)]).toEqual([twin.hash(), [4, 4, 4, 4, 4, 4]]);
    for (const write of [host.step('a'), host.send('a', [scare(1)]), host.control('a', { status: 'running' })]) {
      await expect(write).rejects.toMatchObject(coded('world_failed', 'Bang'));
    }
  });

  it('while it runs never shows a viewer half a tick', async () => {
    const { host } = await openGlade({}, { addPlugins: ['fuse'] });
    const frames = framesOf(host, { fields: ['fuse'], ids: [1, 6] });
    await host.control('a', { status: 'running', speed: 100 });
    await vi.waitUntil(() => frames.at(-1)?.status === 'failed', 30_000);
    const seen = frames.map(({ creatures }) => creatures['fuse.burnt']);
    expect(seen).toEqual([0, 1, 2, 3, 4, 4].map((ticks) => [ticks, ticks]));
  });

  it('in a command keeps nothing of that batch', async () => {
    const { host, twin } = await openGlade({}, { addPlugins: ['fuse'] });
    await expect(host.send('a', [scare(1), { type: 'fuse.burn' }])).rejects.toMatchObject({ code: 'plugin_failed' });
    expect(await hashOf(host)).toBe(twin.hash());
    expect((await host.events('a')).events).toEqual([]);
  });

  it('can be rewound, forked with the plugin replaced, or changed', async () => {
    const safe = fuse.override({ step() {} }, { variant: 'safe' });
    const { host } = await openGlade({ plugins: [fuse, safe] }, { plugins: ['fuse'] });
    const fail = () => expect(host.step('a', { ticks: 9 })).rejects.toMatchObject({ code: 'plugin_failed' });
    await fail();
    await host.fork('a', { id: 'b', plugins: ['fuse:safe'] });
    expect((await host.step('b', { ticks: 9 })).tick).toBe(13);
    expect(await host.rewind('a', 2)).toEqual({ ...(await host.info('a')), status: 'paused', error: undefined });
    await fail();
    await host.amend('a', { settings: { fuse: { at: 0 } } });
    expect((await host.step('a', { ticks: 9 })).tick).toBe(13);
  });

  it('goes back to its checkpoint if the replay throws too', async () => {
    let isBroken = false;
    const step = () => {
      if (isBroken) throw new Error('Bang.');
    };
    const { host, twin } = await openGlade(
      { limits, plugins: [definePlugin({ name: 'moody' }, { step })] },
      { addPlugins: ['moody'] },
    );
    await host.step('a', { ticks: 25 });
    twin.step(20);
    isBroken = true;
    await expect(host.step('a')).rejects.toMatchObject({ code: 'plugin_failed' });
    expect(await host.info('a')).toMatchObject({ status: 'failed', tick: 20, epoch: 2 });
    expect(await hashOf(host)).toBe(twin.hash());
  });
});
