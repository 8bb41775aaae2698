import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import type { ThreadOptions } from '../contract.ts';
import { HostError } from '../errors.ts';
import { StorageService } from '../persistence/storage-service.ts';
import { localPeer, PortPeer, type Peer } from './peer.ts';

/** The one place where a data folder is open. */
export interface StorageThread {
  readonly service: Peer<StorageService>;
  /** A port on which a worker reaches it directly. An earlier worker of that index is no longer heard. */
  connect(thread: number): MessagePort;
  close(): Promise<void>;
}

function over(service: Peer<StorageService>, end: () => unknown): StorageThread {
  return {
    service,
    connect(thread) {
      const { port1, port2 } = new MessageChannel();
      service.tell('attach', thread, port1);
      return port2;
    },
    close: () => service.call('close').finally(end),
  };
}

export function openStorageHere(folder: string): StorageThread {
  return over(localPeer(new StorageService(folder)), () => {});
}

export function openStorageOnWorker(folder: string, { startWorker }: ThreadOptions): StorageThread {
  const worker = startWorker({ role: 'storage', folder }, []);
  const service = new PortPeer<StorageService>(worker);
  const end = (cause: unknown): void =>
    service.end(new HostError('storage_failed', `The thread that stores worlds has ended: ${messageOf(cause)}`));
  worker.on('error', end);
  worker.on('exit', end);
  const storage = over(service, () => worker.terminate());
  return { ...storage, close: () => storage.close().catch(() => {}) };
}
