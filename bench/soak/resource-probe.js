// Preloaded into the server under soak. It answers each message from its parent with what the process holds.
import { readdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

/** Native objects are freed by finalizers, which run between collections. */
const COLLECTIONS = 3;

process.on('message', async () => {
  for (let n = 0; n < COLLECTIONS; n++) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  process.send({
    heap: heapUsed,
    buffers: external,
    rss,
    files: readdirSync('/dev/fd').length,
    handles: process.getActiveResourcesInfo().length,
    cpuSeconds: (user + system) / 1e6,
  });
});

// The server must not outlive a soak that was killed.
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
