import { faultOf, type HostError } from '../errors.ts';
import type { Peer } from '../threads/peer.ts';
import { bucketOf } from '../threads/shared-state.ts';
import type { LiveWorld, WorldEnvironment } from '../world/live-world.ts';
import type { Run } from '../world/write-queue.ts';
import type { StorageService, WorldWrites } from './storage-service.ts';
import { captureOf, WorldRecord, type Capture, type RevivalOptions } from './world-record.ts';

/** How often the ticks of running worlds are stored, and a store that has failed is tried again. */
const SAVE_MS = 250;

/** The worlds that are to be stored. */
export interface StoredWorlds extends Pick<WorldEnvironment, 'log'>, RevivalOptions {
  readonly byId: ReadonlyMap<string, LiveWorld>;
  /** Takes a world out of memory. */
  remove(world: LiveWorld): void;
  /** Undoes what closed sockets hold in a world. */
  releaseHeldInputs(world: LiveWorld, turn?: 'first'): Promise<void>;
  /** The highest epoch that a world of this id is known to have had. */
  lastEpochOf(id: string): number;
  /** Hears that `fault` has changed. */
  storageChanged(): void;
}

/** Worlds that go into one transaction, and its outcome. */
class Commit {
  readonly worlds = new Set<LiveWorld>();
  isQueued = false;
  settle!: (fault?: HostError) => void;
  readonly done = new Promise<void>((resolve, reject) => {
    this.settle = (fault) => (fault ? reject(fault) : resolve());
  });

  constructor() {
    // Nobody waits for the ticks of running worlds.
    this.done.catch(() => {});
  }
}

/**
 * Keeps the store in step with one thread's worlds. All that changes while a commit is under way goes into the next.
 * If one fails, the worlds with changes go back to what is stored, so a write that was refused has not happened.
 */
export class GroupCommit {
  commits = 0;
  storeMs = 0;
  readonly #storage: Peer<StorageService>;
  readonly #worlds: StoredWorlds;
  readonly #records = new WeakMap<LiveWorld, WorldRecord>();
  /** Worlds on their way to what is stored, with the fault that sent them there. */
  readonly #loading = new Map<LiveWorld, HostError | undefined>();
  /** Worlds in the middle of a write, and how each was before it if that is still to be stored. */
  readonly #midWrite = new WeakMap<LiveWorld, Capture | undefined>();
  readonly #timer = setInterval(() => (this.#fault ? void this.retry() : this.#queue()), SAVE_MS).unref();
  #next = new Commit();
  #underWay: Commit | undefined;
  /** Settles when the store has done all that this thread has asked. */
  #turns: Promise<unknown> = Promise.resolve();
  #retrying: Promise<void> | undefined;
  #fault: HostError | undefined;
  #isClosing = false;

  constructor(storage: Peer<StorageService>, worlds: StoredWorlds) {
    this.#storage = storage;
    this.#worlds = worlds;
  }

  /** Why nothing can be stored at present, if so. */
  get fault(): HostError | undefined {
    return this.#fault;
  }

  /** Brings a world to what is stored. Its reads and writes wait for that. */
  load(world: LiveWorld, cause?: HostError): void {
    const worlds = this.#worlds;
    this.#loading.set(world, cause);
    this.#midWrite.delete(world);
    if (cause) world.queue.interrupt(cause);
    let released: Promise<void> | undefined;
    const load = async (run: Run): Promise<void> => {
      const stored = await this.#storage.call('load', world.id).catch((error: unknown) => ({
        metadata: undefined,
        fault: faultOf(error, 'storage_failed'),
      }));
      try {
        if (stored) await this.#recordOf(world).load(stored, worlds, run);
      } finally {
        this.#loading.delete(world);
      }
      if (worlds.byId.get(world.id) !== world) return;
      if (!stored) return worlds.remove(world);
      if (world.upgrade && !cause) worlds.log.warn({ world: world.id }, world.upgrade.message);
      this.touch(world);
      released = worlds.releaseHeldInputs(world, 'first');
    };
    // Its new epoch is stored, and the keys of the last server's sockets are let go, before anybody sees it.
    world.recoverBy(world.queue.resume(load).then(() => released));
  }

  touch(world: LiveWorld): void {
    if (!this.#loading.has(world)) this.#next.worlds.add(world);
  }

  /** Stores only a world's `epoch` and `seq` from here to `endWrite`, so that what is cut off can safely be sent again. */
  beginWrite(world: LiveWorld): void {
    this.#midWrite.set(world, this.#next.worlds.has(world) ? captureOf(world, this.#worlds.digests) : undefined);
  }

  endWrite(world: LiveWorld): void {
    if (this.#midWrite.delete(world)) this.touch(world);
  }

  /** Resolves when all changes to a world are on the disk. */
  committed(world: LiveWorld): Promise<void> | undefined {
    const cause = this.#loading.get(world);
    if (cause) return Promise.reject(cause);
    if (!this.#next.worlds.has(world)) return this.#underWay?.worlds.has(world) ? this.#underWay.done : undefined;
    this.#queue();
    return this.#next.done;
  }

  /** Finds out whether a store that has failed can be written again. */
  retry(): Promise<void> {
    const probe = async (): Promise<void> => {
      await this.#storage.call('probe');
      if (!this.#fault) return;
      this.#fault = undefined;
      this.#worlds.log.info({}, 'The data folder can be written again.');
      this.#worlds.storageChanged();
      for (const world of this.#worlds.byId.values()) {
        if (!world.heldInputs.isEmpty) void this.#worlds.releaseHeldInputs(world);
      }
    };
    const end = (): void => (this.#retrying = undefined);
    return (this.#retrying ??= this.#inTurn(probe).then(end, end));
  }

  /** It is tried even when the store has failed, because it makes room. */
  async delete(world: LiveWorld): Promise<void> {
    const { id } = world;
    await this.#inTurn(async () => {
      if (this.#worlds.byId.get(id) !== world) return;
      const epoch = Math.max(world.epoch, this.#worlds.lastEpochOf(id));
      const writes = [{ kind: 'clear' }, { kind: 'lastEpoch', bucket: bucketOf(id), epoch }] as const;
      await this.#timed(this.#storage.call('delete', { world: id, writes }));
      this.#worlds.remove(world);
    });
    if (this.#fault) await this.retry();
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    clearInterval(this.#timer);
    // The ticks first and on their own, in case there is no room for checkpoints.
    await this.#inTurn(() => this.#flush());
    for (const world of this.#fault ? [] : this.#worlds.byId.values()) {
      if (!world.timeline || world.unsettled || this.#midWrite.has(world)) continue;
      world.checkpoint();
    }
    await this.#inTurn(() => this.#flush());
  }

  #recordOf(world: LiveWorld): WorldRecord {
    const record = this.#records.get(world) ?? new WorldRecord(world);
    this.#records.set(world, record);
    return record;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.#turns.then(work);
    this.#turns = turn.catch(() => {});
    return turn;
  }

  #queue(): void {
    if (this.#next.isQueued || this.#next.worlds.size === 0) return;
    this.#next.isQueued = true;
    setImmediate(() => void this.#inTurn(() => this.#flush()));
  }

  async #flush(): Promise<void> {
    const commit = (this.#underWay = this.#next);
    this.#next = new Commit();
    try {
      const writes = [...commit.worlds].flatMap((world) => this.#writesOf(world));
      if (this.#fault && writes.length > 0) throw this.#fault;
      if (writes.length > 0) await this.#timed(this.#storage.call('commit', writes));
      commit.settle();
    } catch (error) {
      this.#fail(commit, error as HostError);
    }
    this.#underWay = undefined;
  }

  #writesOf(world: LiveWorld): WorldWrites[] {
    if (this.#worlds.byId.get(world.id) !== world) return [];
    const record = this.#recordOf(world);
    const isMidWrite = this.#midWrite.has(world);
    const capture = isMidWrite ? this.#midWrite.get(world) : captureOf(world, this.#worlds.digests);
    const writes = [...(capture ? record.save(capture) : []), ...(isMidWrite ? record.saveCounters() : [])];
    return writes.length > 0 ? [{ world: world.id, writes }] : [];
  }

  /** The changes that came after the commit's may build on those, so they are refused too. */
  #fail(commit: Commit, fault: HostError): void {
    const next = this.#next;
    this.#next = new Commit();
    if (!this.#fault) {
      this.#worlds.log.error({ code: fault.code, err: fault.cause }, `${fault.message} Running worlds wait.`);
    }
    this.#fault = fault;
    this.#worlds.storageChanged();
    for (const world of this.#isClosing ? [] : new Set([...commit.worlds, ...next.worlds])) {
      if (this.#worlds.byId.get(world.id) === world) this.load(world, fault);
    }
    commit.settle(fault);
    next.settle(fault);
  }

  async #timed(transaction: Promise<void>): Promise<void> {
    const start = performance.now();
    try {
      await transaction;
      this.commits++;
    } finally {
      this.storeMs += performance.now() - start;
    }
  }
}
