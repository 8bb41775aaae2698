// Preloaded into each thread of the server under soak. It answers each message from its parent with what they hold.
import { readdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { getHeapCodeStatistics } from 'node:v8';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';

/** Native objects are freed by finalizers, which run between collections. */
const COLLECTIONS = 3;

const channel = new BroadcastChannel('soak');

async function holdingsOfThread() {
  for (let n = 0; n < COLLECTIONS; n++) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  const code = getHeapCodeStatistics().code_and_metadata_size;
  return { heap: heapUsed - code, code, buffers: external, handles: process.getActiveResourcesInfo().length };
}

if (isMainThread) {
  let workers = 0;
  process.on('worker', (worker) => (workers++, worker.on('exit', () => workers--)));
  process.on('message', async () => {
    const threads = [];
    await new Promise((resolve) => {
      channel.onmessage = ({ data }) => threads.push(data) === workers && resolve();
      if (workers === 0) resolve();
      channel.postMessage('sample');
    });
    channel.unref();
    threads.push(await holdingsOfThread());
    const total = (key) => threads.reduce((sum, thread) => sum + thread[key], 0);
    const { user, system } = process.cpuUsage();
    process.send({
      heap: total('heap'),
      code: total('code'),
      buffers: total('buffers'),
      rss: process.memoryUsage.rss(),
      files: readdirSync('/dev/fd').length,
      handles: total('handles'),
      cpuSeconds: (user + system) / 1e6,
    });
  });
  // The server must not outlive a soak that was killed.
  process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
} else {
  channel.onmessage = async ({ data }) => data === 'sample' && channel.postMessage(await holdingsOfThread());
}
channel.unref();
