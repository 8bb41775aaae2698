import { Piscina } from 'piscina';
import { messageOf } from '../core/errors.ts';
import type { Executor, Job, Outcome } from './job.ts';
import type { ThreadTask } from './run-job.ts';

export interface PoolOptions {
  /** The module of each thread. Its default export takes a `ThreadTask` and gives an `Outcome`. */
  readonly entry: URL;
  readonly workerData: unknown;
  readonly threads: number;
}

const NOT_STARTED = -1;
/** It counts checks and not time, so that a laptop that wakes from sleep finds nothing hung. */
const CHECKS_PER_TIMEOUT = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Threads that do runs, so that one which hangs or crashes can be ended while the others go on. */
export class RunPool {
  readonly threads: number;
  readonly #piscina: Piscina<ThreadTask, Outcome>;
  #isClosed = false;

  constructor({ entry, workerData, threads }: PoolOptions) {
    this.threads = threads;
    this.#piscina = new Piscina({
      filename: entry.href,
      workerData,
      minThreads: threads,
      maxThreads: threads,
      // A thread that blocks between runs would hold back what its plugins print.
      atomics: 'disabled',
      recordTiming: false,
    });
    // An idle thread that dies is replaced, and no run is lost with it.
    this.#piscina.on('error', () => {});
  }

  /** Undefined if the pool was closed before the run ended. */
  async run(job: Job): Promise<Outcome | undefined> {
    if (this.#isClosed) return undefined;
    const progress = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT)).fill(NOT_STARTED);
    const hang = new AbortController();
    const watch = job.timeout > 0 ? watchProgress(progress, job.timeout, hang) : undefined;
    try {
      return await this.#piscina.run({ job, progress }, { signal: hang.signal });
    } catch (error) {
      if (this.#isClosed) return undefined;
      const place = progress[0]! > 0 ? `in tick ${progress[0]}` : 'before its first tick';
      if (hang.signal.aborted) return { error: `The run hung ${place}, and was stopped after ${job.timeout} s.` };
      return { error: `The run crashed ${place}: ${messageOf(error)}` };
    } finally {
      clearInterval(watch);
    }
  }

  /** Ends all runs at once. */
  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await this.#piscina.destroy();
  }
}

function watchProgress(progress: Float64Array, timeout: number, hang: AbortController): NodeJS.Timeout {
  let last = NOT_STARTED;
  let stalledChecks = 0;
  const check = (): void => {
    const now = progress[0]!;
    stalledChecks = now === last && now !== NOT_STARTED ? stalledChecks + 1 : 0;
    last = now;
    if (stalledChecks === CHECKS_PER_TIMEOUT) hang.abort();
  };
  return setInterval(check, Math.min((timeout * 1000) / CHECKS_PER_TIMEOUT, LONGEST_TIMER_MS));
}

/** Does the runs on this machine. */
export function onThreads(options: PoolOptions): Executor {
  return async (runs, report, signal) => {
    const pool = new RunPool({ ...options, threads: Math.min(options.threads, runs.length) });
    signal.addEventListener('abort', () => void pool.close());
    const waiting = runs.values();
    const lane = async (): Promise<void> => {
      for (const run of waiting) {
        const outcome = await pool.run(run.job);
        if (outcome === undefined) return;
        report(run, outcome);
      }
    };
    try {
      if (!signal.aborted) await Promise.all(Array.from({ length: pool.threads }, lane));
    } finally {
      await pool.close();
    }
  };
}
