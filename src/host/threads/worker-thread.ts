import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';
import type { ThreadOptions } from '../contract.ts';
import { HostError, shuttingDown } from '../errors.ts';
import type { Front } from './front.ts';
import { PortPeer, type Peer } from './peer.ts';
import type { StorageThread } from './storage-thread.ts';
import type { ThreadService } from './thread-service.ts';
import type { WorkerLike, WorldsJob } from './worker-job.ts';
import type { WorldThread } from './world-thread.ts';

/** A worker that does not answer in this time when the server stops is ended as it is. All that it acknowledged is stored. */
const STOP_MS = 2000;

type Settings = Pick<WorldsJob, 'index' | 'limits' | 'shared' | 'takesEdits'>;

/** Worlds on a worker thread. The worker starts when it is first needed, and again after it has died. */
export class WorkerThread implements WorldThread {
  readonly #options: ThreadOptions;
  readonly #settings: Settings;
  readonly #storage: StorageThread | undefined;
  readonly #front: Front;
  readonly #onDeath: (error: HostError, hadStarted: boolean) => void;
  #running: { readonly worker: WorkerLike; readonly peer: PortPeer<ThreadService> } | undefined;
  #isClosed = false;

  constructor(
    options: ThreadOptions,
    settings: Settings,
    storage: StorageThread | undefined,
    front: Front,
    onDeath: (error: HostError, hadStarted: boolean) => void,
  ) {
    this.#options = options;
    this.#settings = settings;
    this.#storage = storage;
    this.#front = front;
    this.#onDeath = onDeath;
  }

  get service(): Peer<ThreadService> {
    if (this.#running) return this.#running.peer;
    if (this.#isClosed) return { call: () => Promise.reject(shuttingDown()), tell: () => {} };
    return this.#start();
  }

  get isStarted(): boolean {
    return this.#running !== undefined;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    if (!this.#running) return;
    const { worker, peer } = this.#running;
    const closing = peer.call('ping').then(() => true);
    const closed = peer.call('close').catch(() => {});
    const answers = await Promise.race([closing.catch(() => false), sleep(STOP_MS, false, { ref: false })]);
    if (answers) await closed;
    peer.end(shuttingDown());
    await worker.terminate();
  }

  #start(): PortPeer<ThreadService> {
    const { index } = this.#settings;
    const storage = this.#storage?.connect(index);
    const job: WorldsJob = { ...this.#settings, role: 'worlds', plugins: this.#options.plugins, storage };
    const worker = this.#options.startWorker(job, storage ? [storage] : []);
    const peer = new PortPeer<ThreadService>(worker, this.#front);
    this.#running = { worker, peer };
    let hadStarted = false;
    let cause: unknown;
    peer.call('ping').then(
      () => (hadStarted = true),
      () => {},
    );
    worker.on('error', (error) => (cause = error));
    worker.on('exit', (code) => {
      if (this.#isClosed) return peer.end(shuttingDown());
      const reason = cause === undefined ? `it exited with code ${String(code)}` : messageOf(cause);
      const error = new HostError(
        'thread_failed',
        `Thread ${index} has died: ${reason.replace(/\.?$/, '.')}`,
        {},
        { cause },
      );
      this.#running = undefined;
      peer.end(error);
      this.#onDeath(error, hadStarted);
    });
    return peer;
  }
}
