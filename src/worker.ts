// The entry of a server's worker threads.
import { parentPort, workerData } from 'node:worker_threads';
import { runJob } from './host/threads/run-job.ts';
import type { WorkerJob } from './host/threads/worker-job.ts';

await runJob(parentPort!, workerData as WorkerJob, async (files) => {
  // The thread that only stores needs none of this.
  const [{ loadPluginFiles }, { codeOf }] = await Promise.all([
    import('./loader/plugin-files.ts'),
    import('./loader/server-code.ts'),
  ]);
  return codeOf(await loadPluginFiles(files));
});
