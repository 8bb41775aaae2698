// What `sweep` and `worker` share.
import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { MAX_THREADS } from '../loader/threads.ts';
import type { PoolOptions } from '../sweep/thread-pool.ts';
import { wholeNumber } from './options.ts';

export interface ThreadFlags {
  readonly plugin?: readonly string[];
  readonly workers?: number;
  readonly queue?: string;
}

export function workersOption(): Option {
  const description = 'how many runs at a time (default: one for each core)';
  return new Option('--workers <n>', description).argParser(wholeNumber(1, MAX_THREADS));
}

export function poolOptions({ plugin, workers = availableParallelism() }: ThreadFlags): PoolOptions {
  return { entry: new URL('sweep-thread.js', import.meta.url), workerData: plugin, threads: workers };
}
