import { expect, onTestFinished, test, vi } from 'vitest';
import { createServer } from 'wildtick/server';

test('a server may take as long to close as storing its worlds takes', async () => {
  const app = await createServer();
  let finish;
  const started = new Promise((start) =>
    app.addHook('preClose', () => new Promise((resolve) => start((finish = resolve)))),
  );
  await app.ready();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  let outcome = 'closing';
  const closed = app.close().then(
    () => (outcome = 'closed'),
    (error) => (outcome = error.message),
  );
  await started;
  await vi.advanceTimersByTimeAsync(60_000);
  expect(outcome).toBe('closing');
  finish();
  await closed;
  expect(outcome).toBe('closed');
});
