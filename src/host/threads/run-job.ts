import { HostError } from '../errors.ts';
import { StorageService } from '../persistence/storage-service.ts';
import type { CatalogLoader } from '../world/world-set.ts';
import type { Front } from './front.ts';
import { PortPeer, type Peer, type Port } from './peer.ts';
import type { WorkerJob } from './worker-job.ts';

/** The life of a worker: it serves the host at the other end of `port`. */
export async function runJob(port: Port, job: WorkerJob, loadCatalog: CatalogLoader): Promise<void> {
  if (job.role === 'storage') return void new PortPeer(port, new StorageService(job.folder));
  const [{ ThreadService }, catalog] = await Promise.all([import('./thread-service.ts'), loadCatalog(job.plugins)]);
  const storage = job.storage && new PortPeer<StorageService>(job.storage);
  job.storage?.on('close', () =>
    storage!.end(new HostError('storage_failed', 'The thread that stores worlds has ended. Restart the server.')),
  );
  // Each needs the other, and neither calls before the first message.
  const front: Peer<Front> = {
    call: (name, ...args) => peer.call(name, ...args),
    tell: (name, ...args) => peer.tell(name, ...args),
  };
  const peer: Peer<Front> = new PortPeer(port, new ThreadService({ ...job, catalog, front, storage }));
}
