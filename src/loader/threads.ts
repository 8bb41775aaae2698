import { Worker } from 'node:worker_threads';
import type { ThreadOptions } from '../host/contract.ts';
import type { PluginFile } from './plugin-files.ts';

export const MAX_THREADS = 1024;

/** Worker threads that load these plugin files again. */
export function threadsWith(count: number, files: readonly PluginFile[]): ThreadOptions {
  // A worker inherits Node's flags, and this one makes it refuse its own entry file.
  const flags = process.execArgv.some((flag) => flag.startsWith('--input-type')) && { execArgv: [] };
  return {
    count,
    plugins: files.map(({ path }) => path),
    startWorker: (workerData, transferList) =>
      new Worker(new URL('../worker.js', import.meta.url), { workerData, transferList, ...flags }),
  };
}
