// The entry of a server's worker threads.
import { parentPort, workerData } from 'node:worker_threads';
import { runJob } from './host/threads/run-job.ts';
import type { WorkerJob } from './host/threads/worker-job.ts';

await runJob(parentPort!, workerData as WorkerJob, async (files) => {
  const { loadCatalog } = await import('./loader/plugin-files.ts');
  return loadCatalog(files);
});
