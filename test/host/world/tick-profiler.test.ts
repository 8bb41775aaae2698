import { expect, onTestFinished, test, vi } from 'vitest';
import { TickProfiler, Totals } from '../../../src/host/world/tick-profiler.ts';

/** Times 701 ticks, in which the one plugin takes `msAt` each. */
function profile(msAt: (tick: number) => number) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const totals = new Totals();
  const profiler = new TickProfiler(totals);
  for (let tick = 0; tick <= 700; tick++) {
    profiler.startTick();
    now += msAt(tick);
    profiler.afterTurn('only');
  }
  return { ...profiler.timing, totalMs: totals.counterOf('only').ms, readings: clock.mock.calls.length };
}

test('long ticks are all timed', () => {
  expect(profile((tick) => (tick === 123 ? 702 : 1))).toMatchObject({ ticks: 701, tickMs: 2, totalMs: 1402 });
});

test('short ticks are sampled, and work that comes at an interval gets its share', () => {
  const { ticks, totalMs, readings } = profile((tick) => (tick % 10 === 5 ? 0.011 : 0.001));
  expect([ticks, readings]).toEqual([701, 2 * 101]);
  expect(totalMs).toBeCloseTo(701 * 0.001 + 70 * 0.01, 9);
});
