import type { Code } from '../contract.ts';
import { HostError } from '../errors.ts';
import { StorageService } from '../persistence/storage-service.ts';
import type { Front } from './front.ts';
import { PortPeer, type Peer, type Port } from './peer.ts';
import type { WorkerJob } from './worker-job.ts';

/** The built-in catalog with the plugins of some files, as these are now. */
type CodeLoader = (files: readonly string[]) => Promise<Code>;

/** The life of a worker: it serves the host at the other end of `port`. */
export async function runJob(port: Port, job: WorkerJob, load: CodeLoader): Promise<void> {
  if (job.role === 'storage') return void new PortPeer(port, new StorageService(job.folder));
  const loadCode = (): Promise<Code> => load(job.plugins);
  const [{ ThreadService }, code] = await Promise.all([import('./thread-service.ts'), loadCode()]);
  const storage = job.storage && new PortPeer<StorageService>(job.storage);
  job.storage?.on('close', () =>
    storage!.end(new HostError('storage_failed', 'The thread that stores worlds has ended. Restart the server.')),
  );
  // Each needs the other, and neither calls before the first message.
  const front: Peer<Front> = {
    call: (name, ...args) => peer.call(name, ...args),
    tell: (name, ...args) => peer.tell(name, ...args),
  };
  const peer: Peer<Front> = new PortPeer(port, new ThreadService({ ...job, ...code, front, storage }, loadCode));
}
