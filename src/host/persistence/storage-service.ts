import type { MessagePort } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import type { Entry, Segment } from '../../history/history.ts';
import { faultOf, HostError, type Fault } from '../errors.ts';
import { PortPeer } from '../threads/peer.ts';
import { SqliteStore } from './sqlite-store.ts';
import type { WorldStore } from './world-store.ts';

/** One change to what is stored of a world. Its segments go by keys, which the world's own thread gives out. */
export type StoreWrite =
  | { readonly kind: 'clear' }
  | { readonly kind: 'metadata'; readonly metadata: object }
  | { readonly kind: 'addSegment'; readonly key: number; readonly segment: Segment }
  | { readonly kind: 'deleteSegment'; readonly key: number }
  | { readonly kind: 'addEntry'; readonly key: number; readonly place: number; readonly entry: Entry }
  | { readonly kind: 'addReply'; readonly request: string; readonly reply: string }
  | { readonly kind: 'deleteReply'; readonly request: string }
  | { readonly kind: 'putPlayer'; readonly id: string; readonly player: object }
  | { readonly kind: 'deletePlayer'; readonly id: string }
  | { readonly kind: 'lastEpoch'; readonly bucket: number; readonly epoch: number };

export interface WorldWrites {
  readonly world: string;
  readonly writes: readonly StoreWrite[];
}

/** A stored world, or as much of it as can be read. The keys of its segments are their places in the list. */
export type StoredWorld =
  | {
      readonly metadata: unknown;
      readonly segments: Segment[];
      readonly replies: [string, string][];
      readonly players: unknown[];
    }
  | { readonly metadata: unknown; readonly fault: Fault };

/** A data folder, for all threads of a host. The commits that arrive together share one transaction. */
export class StorageService {
  readonly #folder: string;
  #opened: WorldStore | undefined;
  /** For each world, the store's number of each key. */
  readonly #numbers = new Map<string, Map<number, number>>();
  readonly #ports = new Map<number, MessagePort>();
  #waiting: { readonly worlds: readonly WorldWrites[]; readonly settle: (fault?: HostError) => void }[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  get #store(): WorldStore {
    return (this.#opened ??= new SqliteStore(this.#folder));
  }

  /** Opens the folder, and says what is in it. */
  index(): { ids: string[]; epochs: [bucket: number, epoch: number][] } {
    const store = this.#store;
    try {
      return { ids: store.ids(), epochs: store.lastEpochs() };
    } catch (error) {
      const message = `The data folder cannot be read: ${messageOf(error)}. Restore it from a copy, or give another folder.`;
      throw new HostError('storage_damaged', message, {}, { cause: error });
    }
  }

  /** Serves a worker on a port of its own. */
  attach(thread: number, port: MessagePort): void {
    this.#ports.get(thread)?.close();
    this.#ports.set(thread, port);
    new PortPeer(port, this);
  }

  /** None for a world that is not stored. */
  load(world: string): StoredWorld | undefined {
    this.#flush();
    let metadata: { tick: number; lastTick?: number } | undefined;
    try {
      metadata = this.#store.metadata(world) as typeof metadata;
      if (!metadata) return undefined;
      const numbers = this.#store.segments(world, metadata.lastTick ?? metadata.tick);
      this.#numbers.set(world, new Map([...numbers.values()].entries()));
      return {
        metadata,
        segments: [...numbers.keys()],
        replies: this.#store.replies(world),
        players: this.#store.players(world),
      };
    } catch (error) {
      return { metadata, fault: faultOf(error, 'storage_damaged') };
    }
  }

  /** All of it is on the disk when this resolves. If it rejects, none is, and these worlds must be loaded again. */
  commit(worlds: readonly WorldWrites[]): Promise<void> {
    return new Promise((resolve, reject) => {
      const count = this.#waiting.push({ worlds, settle: (fault) => (fault ? reject(fault) : resolve()) });
      if (count === 1 && this.#ports.size > 1) setImmediate(() => this.#flush());
      else if (count === 1) this.#flush();
    });
  }

  /** Like `commit`, but by itself, since it may succeed where all else fails. */
  delete(writes: WorldWrites): void {
    this.#flush();
    const fault = this.#transact([writes]);
    if (fault) throw fault;
  }

  /** Makes what room it can, and throws unless there is then enough to write. */
  probe(): void {
    this.#store.compact();
    this.#store.probe();
  }

  close(): void {
    this.#flush();
    for (const port of this.#ports.values()) port.close();
    this.#opened?.close();
  }

  #flush(): void {
    const commits = this.#waiting.splice(0);
    if (commits.length === 0) return;
    const fault = this.#transact(commits.flatMap(({ worlds }) => worlds));
    for (const { settle } of commits) settle(fault);
  }

  #transact(worlds: readonly WorldWrites[]): HostError | undefined {
    // A world that could not be deleted goes on with the keys that it has.
    const before = worlds.map(({ world }) => [world, this.#numbers.get(world)] as const);
    try {
      this.#store.transaction(() => {
        for (const { world, writes } of worlds) for (const write of writes) this.#write(world, write);
      });
      return undefined;
    } catch (error) {
      for (const [world, numbers] of before) if (numbers) this.#numbers.set(world, numbers);
      const problem = `The data folder cannot be written (${messageOf(error)}), so nothing was changed.`;
      const fix = 'Free some space on its disk, or delete a world.';
      return new HostError('storage_failed', `${problem} ${fix}`, {}, { cause: error });
    }
  }

  #write(world: string, write: StoreWrite): void {
    const store = this.#store;
    const numbers = this.#numbers.get(world) ?? new Map<number, number>();
    switch (write.kind) {
      case 'clear':
        this.#numbers.delete(world);
        return store.deleteWorld(world);
      case 'metadata':
        return store.putMetadata(world, write.metadata);
      case 'addSegment':
        return void this.#numbers.set(world, numbers.set(write.key, store.addSegment(world, write.segment)));
      case 'deleteSegment':
        store.deleteSegment(numbers.get(write.key)!);
        return void numbers.delete(write.key);
      case 'addEntry':
        return store.addEntry(numbers.get(write.key)!, write.place, write.entry);
      case 'addReply':
        return store.addReply(world, write.request, write.reply);
      case 'deleteReply':
        return store.deleteReply(world, write.request);
      case 'putPlayer':
        return store.putPlayer(world, write.id, write.player);
      case 'deletePlayer':
        return store.deletePlayer(world, write.id);
      case 'lastEpoch':
        return store.putLastEpoch(write.bucket, write.epoch);
    }
  }
}
