import { messageOf } from '../../core/errors.ts';
import { HostError } from '../errors.ts';
import { LiveWorld, type WorldEnvironment } from '../world/live-world.ts';
import { captureOf, WorldRecord, type Capture } from './world-record.ts';
import type { WorldStore } from './world-store.ts';

/** How often the ticks of running worlds are stored, and a store that has failed is tried again. */
const SAVE_MS = 250;

/** The worlds that are to be stored. */
export interface StoredWorlds extends WorldEnvironment {
  readonly byId: Map<string, LiveWorld>;
  /** Takes a world out of memory. */
  remove(world: LiveWorld): void;
  /** Undoes what closed sockets hold in a world. */
  letGo(world: LiveWorld): Promise<void>;
}

/**
 * Keeps the store in step with the worlds. All that changed in one turn of the event loop goes into one transaction.
 * If that fails, those worlds go back to what is stored, so a write that was refused has not happened.
 */
export class GroupCommit {
  commits = 0;
  storeMs = 0;
  readonly #store: WorldStore;
  readonly #worlds: StoredWorlds;
  readonly #stored = new WeakMap<LiveWorld, WorldRecord>();
  readonly #changed = new Set<LiveWorld>();
  /** Worlds on their way back to what is stored. */
  readonly #reverting = new Set<LiveWorld>();
  /** Worlds in the middle of a write, and how each was before it if that is still to be stored. */
  readonly #midWrite = new WeakMap<LiveWorld, Capture | undefined>();
  readonly #timer = setInterval(() => this.#onTimer(), SAVE_MS).unref();
  #commit: { readonly done: Promise<void>; readonly settle: (fault: HostError | undefined) => void } | undefined;
  #fault: HostError | undefined;
  #state: 'recovering' | 'open' | 'closed' = 'recovering';

  private constructor(store: WorldStore, worlds: StoredWorlds) {
    this.#store = store;
    this.#worlds = worlds;
  }

  /** The driver is native code, which a server without a data folder need not load. */
  static async open(folder: string, worlds: StoredWorlds): Promise<GroupCommit> {
    const { SqliteStore } = await import('./sqlite-store.ts');
    return new GroupCommit(new SqliteStore(folder), worlds);
  }

  get isHalted(): boolean {
    return this.#fault !== undefined || this.#state !== 'open';
  }

  /** Brings back every stored world, and lets go of what the last server's sockets held. */
  async recover(): Promise<void> {
    const worlds = this.#worlds;
    for (const id of this.#ids()) {
      const world = new LiveWorld(id, worlds);
      worlds.byId.set(id, world);
      await worlds.clock.run(this.#recordOf(world).load(worlds));
      if (world.upgrade) worlds.log?.warn({ world: id }, world.upgrade.message);
    }
    this.#state = 'open';
    this.#flush();
    await this.#resume();
  }

  touch(world: LiveWorld): void {
    if (!this.#reverting.has(world)) this.#changed.add(world);
  }

  /** Stores only a world's `epoch` and `seq` from here to `endWrite`, so that what is cut off can safely be sent again. */
  beginWrite(world: LiveWorld): void {
    this.#midWrite.set(world, this.#changed.has(world) ? captureOf(world) : undefined);
  }

  endWrite(world: LiveWorld): void {
    this.#midWrite.delete(world);
    this.touch(world);
  }

  /** Resolves when all changes to a world are on the disk. */
  committed(world: LiveWorld): Promise<void> | undefined {
    if (this.#state === 'closed') return this.#fault && Promise.reject(this.#fault);
    if (!this.#changed.has(world)) return undefined;
    if (!this.#commit) {
      let settle!: (fault: HostError | undefined) => void;
      const done = new Promise<void>((resolve, reject) => (settle = (fault) => (fault ? reject(fault) : resolve())));
      this.#commit = { done, settle };
      setImmediate(() => this.#flush());
    }
    return this.#commit.done;
  }

  checkWritable(): void {
    if (this.#fault) this.#retry();
    if (this.#fault) throw this.#fault;
  }

  /** It is tried even when the store has failed, because it makes room. */
  delete(world: LiveWorld): void {
    if (this.#fault) this.#store.compact();
    const fault = this.#transact(() => this.#store.deleteWorld(world.id));
    if (fault) throw fault;
  }

  close(): void {
    clearInterval(this.#timer);
    // The ticks first and on their own, in case there is no room for checkpoints.
    this.#flush(false);
    for (const world of this.#fault ? [] : this.#worlds.byId.values()) {
      if (!world.timeline || world.unsettled || this.#midWrite.has(world)) continue;
      world.timeline.checkpoint();
      this.touch(world);
    }
    this.#flush(false);
    this.#state = 'closed';
    this.#store.close();
  }

  #ids(): string[] {
    try {
      return this.#store.ids();
    } catch (error) {
      this.close();
      const message = `The data folder cannot be read: ${messageOf(error)}. Restore it from a copy, or give another folder.`;
      throw new HostError('storage_damaged', message, {}, { cause: error });
    }
  }

  #recordOf(world: LiveWorld): WorldRecord {
    const stored = this.#stored.get(world) ?? new WorldRecord(this.#store, world);
    this.#stored.set(world, stored);
    return stored;
  }

  #onTimer(): void {
    if (this.#state !== 'open') return;
    if (this.#fault) this.#retry();
    if (!this.#fault) this.#flush();
  }

  #flush(mayRevert = true): void {
    const commit = this.#commit;
    const changed = [...this.#changed].filter((world) => this.#worlds.byId.get(world.id) === world);
    this.#commit = undefined;
    if (this.#fault && !commit) return;
    this.#changed.clear();
    const save = (): void => {
      for (const world of changed) {
        const isMidWrite = this.#midWrite.has(world);
        const capture = isMidWrite ? this.#midWrite.get(world) : captureOf(world);
        if (capture) this.#recordOf(world).save(capture);
        if (isMidWrite) this.#recordOf(world).saveCounters();
      }
    };
    const fault = changed.length > 0 && this.#state !== 'closed' ? this.#transact(save) : undefined;
    if (fault) {
      this.#fault = fault;
      this.#worlds.log?.error({ code: fault.code, err: fault.cause }, `${fault.message} Running worlds wait.`);
      if (mayRevert) for (const world of changed) this.#revert(world, fault);
    }
    commit?.settle(fault);
  }

  #transact(work: () => void): HostError | undefined {
    const start = performance.now();
    try {
      this.#store.transaction(work);
      this.commits++;
      return undefined;
    } catch (error) {
      const problem = `The data folder cannot be written (${messageOf(error)}), so nothing was changed.`;
      const fix = 'Free some space on its disk, or delete a world.';
      return new HostError('storage_failed', `${problem} ${fix}`, {}, { cause: error });
    } finally {
      this.storeMs += performance.now() - start;
    }
  }

  #revert(world: LiveWorld, fault: HostError): void {
    const worlds = this.#worlds;
    const stored = this.#recordOf(world);
    const reverting = this.#reverting.add(world);
    this.#midWrite.delete(world);
    world.queue.interrupt(fault);
    const reverted = world.queue.resume(function* () {
      const isStored = yield* stored.load(worlds);
      reverting.delete(world);
      if (!isStored) worlds.remove(world);
    });
    world.recoverBy(reverted);
  }

  #retry(): void {
    try {
      this.#store.compact();
      this.#store.probe();
    } catch {
      return;
    }
    this.#fault = undefined;
    this.#worlds.log?.info({}, 'The data folder can be written again.');
    void this.#resume();
  }

  async #resume(): Promise<void> {
    const holding = [...this.#worlds.byId.values()].filter(({ heldInputs }) => !heldInputs.isEmpty);
    this.#worlds.clock.wake();
    await Promise.all(holding.map((world) => this.#worlds.letGo(world)));
  }
}
