import type { ThreadSettings } from '../world/world-set.ts';
import { localPeer, type Peer } from './peer.ts';
import { ThreadService } from './thread-service.ts';

/** A thread of worlds, as the host sees it. */
export interface WorldThread {
  /** Its service, which is started if need be. Another peer than before means that its worlds have to be given anew. */
  readonly service: Peer<ThreadService>;
  readonly isStarted: boolean;
  /** Lets its worlds store themselves, and ends it. */
  close(): Promise<void>;
}

/** Worlds on the thread that also answers requests. */
export function localThread(settings: ThreadSettings): WorldThread {
  const service = localPeer(new ThreadService(settings));
  return { service, isStarted: true, close: () => service.call('close') };
}
