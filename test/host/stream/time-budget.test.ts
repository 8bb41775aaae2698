import { expect, onTestFinished, test, vi } from 'vitest';
import { TimeBudget } from '../../../src/host/stream/time-budget.ts';

test('viewers that ask for more than there is are served in turn, in a quarter of the time', () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => void (vi.useRealTimers(), clock.mockRestore()));
  const rota = new TimeBudget();
  const served = [0, 0, 0, 0, 0];
  const jobs = served.map((_, n) => () => void (served[n]++, (now += 5)));
  for (; now < 1000; now++) {
    for (const job of jobs) rota.add(job);
    vi.advanceTimersByTime(1);
  }
  expect(served).toEqual([10, 10, 10, 10, 10]);
});
