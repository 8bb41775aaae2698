import type { WorldInfo } from './contract.ts';
import type { Fault } from './errors.ts';
import type { OperationName } from './operations.ts';
import type { Peer } from './threads/peer.ts';
import type { ThreadService } from './threads/thread-service.ts';
import type { WorldThread } from './threads/world-thread.ts';

/** Hears of a change, or of the error after which none follows. Changes that come close together count as one. */
export type ChangeListener = (end?: Error) => void;

/** The way to one world, on whichever thread it is. It takes and gives plain data. */
export class WorldHandle {
  readonly id: string;
  readonly thread: WorldThread;
  /** The latest that its thread has told. */
  info: WorldInfo | undefined;
  /** False while it is still being created. */
  exists: boolean;
  /** How many requests are under way that would create or replace it. They keep its place on the thread. */
  creations = 0;
  /** How often a thread has died while it worked on this world. */
  crashes = 0;
  /** What its thread has yet to be given: the stored world, or the reason why there is none. */
  handover: 'stored' | Fault | undefined;
  readonly #listeners = new Set<ChangeListener>();
  #isWatching = false;

  constructor(id: string, thread: WorldThread, isStored: boolean) {
    this.id = id;
    this.thread = thread;
    this.exists = isStored;
    this.handover = isStored ? 'stored' : undefined;
  }

  /** Gives the world to its thread, unless that has it, and returns the thread's service. */
  open(): Peer<ThreadService> {
    const { handover, thread } = this;
    this.handover = undefined;
    if (handover === 'stored') thread.service.tell('load', this.id);
    else if (handover) thread.service.tell('listAsFailed', this.id, this.info, handover);
    return thread.service;
  }

  operate(name: OperationName, args: readonly unknown[], asJson = false): Promise<unknown> {
    return this.open().call('operate', name, asJson, this.id, ...args);
  }

  /** Calls `listener` soon, and then after changes. Returns the function that ends the calls. */
  watch(listener: ChangeListener): () => void {
    this.#listeners.add(listener);
    queueMicrotask(listener);
    if (!this.#isWatching) void this.#watch();
    return () => void this.#listeners.delete(listener);
  }

  async #watch(): Promise<void> {
    this.#isWatching = true;
    try {
      for (let seen: unknown; this.#listeners.size > 0;) {
        seen = await this.operate('nextChange', [seen]);
        for (const listener of this.#listeners) listener();
      }
    } catch (error) {
      for (const listener of this.#listeners) listener(error as Error);
      this.#listeners.clear();
    }
    this.#isWatching = false;
  }
}
