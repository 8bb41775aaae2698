import { MessageChannel } from 'node:worker_threads';
import type { Catalog } from '../../src/core/plugin/catalog.ts';
import type { ThreadOptions } from '../../src/host/contract.ts';
import { runJob } from '../../src/host/threads/run-job.ts';

/** The project `threads` runs the tests of the host and the API again, with their worlds behind message ports. */
export const ON_THREADS = process.env.WILDTICK_TEST_THREADS !== undefined;

/**
 * Two workers in all but their isolates: the same code and the same cloned messages. That lets them use a test's own
 * plugins, and start in no time. Real ones are in test/host/threads.
 */
export function testThreads(catalog: Catalog): ThreadOptions | undefined {
  if (!ON_THREADS) return undefined;
  return {
    count: 2,
    plugins: [],
    startWorker(job) {
      const { port1, port2 } = new MessageChannel();
      void runJob(port2, job, async () => ({ catalog, digests: {} }));
      return Object.assign(port1, { terminate: async () => port1.close() });
    },
  };
}
