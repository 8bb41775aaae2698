import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacer } from '../../../src/host/stream/pacer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The ticks that make frames at 20 a second, when 60 come in a second, each up to 3 ms late. */
function framedTicks(ticks: number, phase: number, onFrame?: (pacer: Pacer) => void): number[] {
  const start = performance.now();
  const framed: number[] = [];
  let tick = 0;
  const pacer = new Pacer(20, start, () => {
    framed.push(tick);
    onFrame?.(pacer);
  });
  while (tick < ticks) {
    vi.advanceTimersByTime(start + Math.floor(phase + (tick * 1000) / 60) + ((tick * 7) % 4) - performance.now());
    tick++;
    pacer.request();
    vi.advanceTimersByTime(0);
  }
  pacer.cancel();
  return framed;
}

const gapsOf = (ticks: number[]): number[] => ticks.slice(1).map((tick, n) => tick - ticks[n]!);

test.each([0, 2, 4, 6, 7, 8, 9, 10, 12, 14, 16])(
  'frames lie three ticks apart for a minute, with ticks %i ms off the beat',
  (phase) => {
    const framed = framedTicks(3600, phase);
    expect(framed.length).toBeGreaterThanOrEqual(1199);
    // The first gap finds the beat.
    expect(new Set(gapsOf(framed).slice(1))).toEqual(new Set([3]));
  },
);

test('a view that needs a rest after each frame gets fewer', () => {
  const gaps = gapsOf(framedTicks(600, 0, (pacer) => pacer.delay(200)));
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(11);
  expect(gaps.length).toBeGreaterThan(40);
});

test('nothing is due without a change, and a silence saves up no frames', () => {
  const callback = vi.fn();
  const pacer = new Pacer(20, performance.now(), callback);
  vi.advanceTimersByTime(5000);
  expect(callback).not.toHaveBeenCalled();
  for (let n = 0; n < 40; n++) {
    pacer.request();
    vi.advanceTimersByTime(1);
  }
  expect(callback).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(5000);
  expect(callback).toHaveBeenCalledTimes(2);
});
