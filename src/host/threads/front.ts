import type { WorldInfo } from '../contract.ts';
import type { Fault } from '../errors.ts';
import type { Delivery } from '../stream/viewer.ts';
import type { PlainError } from './plain-error.ts';

/** All that a thread of worlds tells the host in front of it. */
export interface Front {
  /** These worlds are new, or have changed. News of ticks alone may come late. */
  changed(infos: readonly WorldInfo[]): void;
  removed(id: string): void;
  /** Frames for sockets. The answer means that they are with the sockets. */
  deliver(deliveries: readonly Delivery[]): void;
  /** These viewers get no more frames, for this reason. */
  endViewers(viewers: readonly number[], error: PlainError): void;
  /** Asks another thread to drop some of its history. */
  makeRoom(thread: number): void;
  /** Why this thread cannot store its worlds, or nothing once it can again. */
  storageChanged(fault: Fault | undefined): void;
  log(level: 'info' | 'warn' | 'error', details: object, message: string, error: PlainError | undefined): void;
}
