import { finished } from 'node:stream';
import { EXIT } from './failure.ts';

/** Under `npm start`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const REPEAT_MS = 1000;

/**
 * Is aborted by Ctrl-C or SIGTERM, and if asked by the end of stdin, which comes even when the parent is killed.
 * Whoever signals again later does not want to wait for the tidying.
 */
export function stopSignal({ withStdin = false } = {}): AbortSignal {
  const stop = new AbortController();
  if (withStdin) {
    // Only a pipe or a terminal could keep the process alive, and only those have `unref`.
    finished(process.stdin.resume(), { writable: false }, () => stop.abort());
    process.stdin.unref?.();
  }
  let askedAt = Infinity;
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      if (performance.now() - askedAt > REPEAT_MS) process.exit(EXIT.interrupted);
      askedAt = Math.min(askedAt, performance.now());
      stop.abort();
    });
  }
  return stop.signal;
}
