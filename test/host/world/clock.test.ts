import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { definePlugin, Type } from 'wildtick';
import { ON_THREADS } from '../../support/threads.ts';
import { coded, GLADE, openGlade, openHost } from '../support.ts';

// A fake clock cannot wait for a message from another thread.
describe.skipIf(ON_THREADS)('on a fake clock', () => {
  let now = 0;
  let timers: { at: number; run: () => void }[] = [];

  /** Unlike vitest's own fake timers, these let time pass inside a callback, as work does. */
  beforeEach(() => {
    [now, timers] = [0, []];
    const schedule = (run: () => void, ms = 0) => {
      const timer = { at: now + ms, run, unref: () => timer };
      timers.push(timer);
      return timer;
    };
    const { clearTimeout } = globalThis;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    vi.stubGlobal('setImmediate', schedule);
    // Real timers are late by about a millisecond, which is what makes a naive loop drift.
    vi.stubGlobal('setTimeout', (run: () => void, ms: number) => schedule(run, ms + 1));
    vi.stubGlobal('clearTimeout', (timer: never) => {
      if (!timers.includes(timer)) clearTimeout(timer);
      timers = timers.filter((other) => other !== timer);
    });
  });
  afterEach(() => {
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });

  /** Runs the event loop for some time, and returns the longest that any callback kept it. */
  function pass(ms: number): number {
    const end = now + ms;
    let longest = 0;
    while (now < end && timers.sort((a, b) => a.at - b.at)[0]?.at <= end) {
      const { at, run } = timers.shift()!;
      const start = (now = Math.max(now, at));
      run();
      longest = Math.max(longest, now - start);
    }
    now = Math.max(now, end);
    return longest;
  }

  const work = definePlugin(
    { name: 'work', settings: { ms: Type.Number({ default: 0 }) } },
    { step: ({ settings }) => void (now += settings.ms) },
  );

  async function running(worlds: Record<string, { ms: number; tickRate: number; speed?: number }>) {
    const host = await openHost({ plugins: [work] });
    for (const [id, { ms, tickRate, speed }] of Object.entries(worlds)) {
      await host.create({ plugins: ['work'], tickRate, settings: { work: { ms } } }, id);
      await host.control(id, { status: 'running', speed });
    }
    return { host, tickOf: async (id: string) => (await host.info(id)).tick };
  }

  it('20 Hz with 20 ms of work a tick makes 1,200 ticks in a minute', async () => {
    const { host, tickOf } = await running({ a: { ms: 20, tickRate: 20 } });
    pass(60_000);
    expect(Math.abs((await tickOf('a')) - 1200)).toBeLessThanOrEqual(1);
    expect((await host.stats('a')).lagSeconds).toBe(0);
  });

  it('after a stall of 5 s a quarter of a second is made up, and the rest is lag', async () => {
    const { host, tickOf } = await running({ a: { ms: 20, tickRate: 20 } });
    now += 5000;
    pass(10_000);
    expect(Math.abs((await tickOf('a')) - 205)).toBeLessThanOrEqual(1);
    expect((await host.stats('a')).lagSeconds).toBeCloseTo(4.7, 1);
  });

  it('speed multiplies the pace, and a pause is not made up', async () => {
    const { host, tickOf } = await running({ a: { ms: 0, tickRate: 60, speed: 2.5 } });
    pass(2003);
    await host.control('a', { status: 'paused' });
    pass(5000);
    await host.control('a', { status: 'running', speed: 0.5 });
    pass(2003);
    expect(await tickOf('a')).toBe(300 + 60);
  });

  it('a world that cannot keep pace starves neither requests nor a light world', async () => {
    const { tickOf } = await running({ heavy: { ms: 3, tickRate: 240, speed: 100 }, light: { ms: 0.1, tickRate: 60 } });
    expect(pass(10_000)).toBeLessThan(8 + 3);
    expect(Math.abs((await tickOf('light')) - 600)).toBeLessThanOrEqual(1);
    expect(await tickOf('heavy')).toBeGreaterThan(3000);
  });

  it('a long step and a seek take turns with a running world', async () => {
    const { host, tickOf } = await running({ light: { ms: 0, tickRate: 60 } });
    await host.create({ plugins: ['work'], settings: { work: { ms: 2 } } }, 'slow');
    for (const write of [() => host.step('slow', { ticks: 1199 }), () => host.rewind('slow', 1198)]) {
      const before = [now, await tickOf('light')] as const;
      const done = write();
      expect(now - before[0]).toBeLessThanOrEqual(8);
      expect(pass(2500)).toBeLessThanOrEqual(8);
      await done;
      expect(Math.abs((await tickOf('light')) - before[1] - 150)).toBeLessThanOrEqual(1);
    }
    expect(await tickOf('slow')).toBe(1198);
  });
});

it('two clients that step 100 times each reach tick 200', async () => {
  const { host } = await openGlade();
  const client = async () => {
    const ticks: number[] = [];
    while (ticks.length < 100) ticks.push((await host.step('a')).tick);
    return ticks;
  };
  const ticks = (await Promise.all([client(), client()])).flat().sort((a, b) => a - b);
  expect(ticks).toEqual(Array.from({ length: 200 }, (_, n) => n + 1));
});

it.each([
  ['deleting its world', 'world_not_found'],
  ['closing the host', 'shutting_down'],
])('a huge step lets reads and other worlds through, and is ended by %s', async (_, code) => {
  const { host } = await openGlade({}, { creatures: [{ species: 'voltik', count: 2000 }] });
  await host.create(GLADE, 'b');
  const writes = Promise.allSettled([host.step('a', { ticks: 1_000_000 }), host.step('a')]);
  await vi.waitUntil(async () => (await host.hash('a')).tick > 0, 30_000);
  expect((await host.step('b', { ticks: 100 })).tick).toBe(100);
  await (code === 'shutting_down' ? host.close() : host.delete('a'));
  expect(await writes).toMatchObject([{ reason: coded(code) }, { reason: coded(code) }]);
});
