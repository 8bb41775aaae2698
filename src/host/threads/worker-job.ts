// What a worker is started with.
import type { MessagePort } from 'node:worker_threads';
import type { HostLimits } from '../limits.ts';
import type { Port } from './peer.ts';
import type { SharedState } from './shared-state.ts';

export interface WorldsJob {
  readonly role: 'worlds';
  readonly index: number;
  readonly limits: HostLimits;
  readonly shared: SharedState;
  /** The files of the user's plugins. */
  readonly plugins: readonly string[];
  readonly takesEdits: boolean;
  readonly storage: MessagePort | undefined;
}

export type WorkerJob = WorldsJob | { readonly role: 'storage'; readonly folder: string };

/** The part of Node's `Worker` that the host uses. */
export type WorkerLike = Port & {
  on(event: 'error' | 'exit', listener: (cause: unknown) => void): unknown;
  terminate(): Promise<unknown>;
};
