import { EXIT } from './failure.ts';

/** Under `npm start`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/** Is aborted by Ctrl-C or SIGTERM. Whoever asks again later does not want to wait for the tidying. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  let askedAt = Infinity;
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      if (performance.now() - askedAt > ECHO_MS) process.exit(EXIT.interrupted);
      askedAt = Math.min(askedAt, performance.now());
      stop.abort();
    });
  }
  return stop.signal;
}
