import type { Admit } from '../../core/simulation.ts';
import { writeRecording } from '../../history/recording-codec.ts';
import type { Timeline } from '../../history/timeline.ts';
import type { Work } from '../../history/work.ts';
import type { Code, Digests, Log, Sender, ThreadMetrics, WorldInfo } from '../contract.ts';
import { faultOf, HostError, isCoded, shuttingDown, worldExists, worldNotFound, type Fault } from '../errors.ts';
import type { HostLimits } from '../limits.ts';
import { GroupCommit, type StoredWorlds } from '../persistence/group-commit.ts';
import type { StorageService } from '../persistence/storage-service.ts';
import { ReferenceCache } from '../players/references.ts';
import { Quotas } from '../quotas.ts';
import { StreamHub } from '../stream/stream-hub.ts';
import type { Front } from '../threads/front.ts';
import type { Peer } from '../threads/peer.ts';
import { plainError } from '../threads/plain-error.ts';
import { bucketOf, markOf, MemoryLedger, type SharedState } from '../threads/shared-state.ts';
import { Clock } from './clock.ts';
import { LiveWorld } from './live-world.ts';
import { Observers } from './observe.ts';
import type { Reloadable } from './reload.ts';
import { Totals } from './tick-profiler.ts';
import { Watchdog } from './watchdog.ts';
import { WriteQueue } from './write-queue.ts';

/** How often the host hears of the ticks of a worker's worlds. */
const REPORT_MS = 250;

export interface ThreadSettings extends Code {
  /** Of a worker. None on the host's own thread. */
  readonly index?: number;
  readonly takesEdits: boolean;
  readonly limits: HostLimits;
  readonly shared: SharedState;
  readonly front: Peer<Front>;
  readonly storage: Peer<StorageService> | undefined;
}

/** The worlds of one thread, and the ways in which they are read, written, added and removed. */
export class WorldSet implements StoredWorlds, Reloadable {
  readonly thread: number | undefined;
  readonly catalog: Reloadable['catalog'];
  digests: Digests;
  readonly takesEdits: boolean;
  readonly limits: HostLimits;
  readonly front: Peer<Front>;
  readonly log: Log;
  readonly clock: Clock;
  readonly totals = new Totals();
  readonly observers = new Observers();
  readonly references = new ReferenceCache();
  readonly byId = new Map<string, LiveWorld>();
  readonly quotas: Quotas;
  readonly streams: StreamHub;
  readonly #epochs: Float64Array;
  readonly #storage: GroupCommit | undefined;
  /** The open sockets, and the worlds to which each has written. */
  readonly #senders = new Map<Sender, Set<LiveWorld>>();
  /** The queues of replays whose outcome is no world yet, by the id that they are for. */
  readonly #replays = new Map<string, WriteQueue>();
  readonly #unreported = new Set<LiveWorld>();
  readonly #reportTimer: NodeJS.Timeout | undefined;
  /** Settles when the recordings that have been asked for are packed. */
  #packing: Promise<unknown> = Promise.resolve();
  #closing: HostError | undefined;

  constructor({ index, catalog, digests, takesEdits, limits, shared, front, storage }: ThreadSettings) {
    // The built-in plugins always return, so a server without others saves the cost of watching.
    const hasOwnPlugins = [...catalog.plugins.values()].some((plugin) => !catalog.builtIn.has(plugin));
    const watchdog = hasOwnPlugins ? new Watchdog(limits.maxTickSeconds) : undefined;
    const slot = index ?? 0;
    this.thread = index;
    this.catalog = { ...catalog, plugins: new Map(catalog.plugins), ...(watchdog && { trace: watchdog.trace }) };
    this.digests = digests;
    this.takesEdits = takesEdits;
    this.limits = limits;
    this.front = front;
    this.log = logThrough(front);
    this.clock = new Clock(watchdog, shared.marks.subarray(slot, slot + 1));
    this.quotas = new Quotas(this, new MemoryLedger(shared), slot);
    this.streams = new StreamHub(this);
    this.#epochs = shared.epochs;
    this.#storage = storage && new GroupCommit(storage, this);
    if (index !== undefined) this.#reportTimer = setInterval(() => this.#report(), REPORT_MS).unref();
  }

  get admitSnapshot(): Admit {
    return this.quotas.admitSnapshot;
  }

  get storageFault(): HostError | undefined {
    return this.#storage?.fault;
  }

  get isReplaying(): boolean {
    return this.#replays.size > 0;
  }

  checkOpen(): void {
    if (this.#closing) throw this.#closing;
  }

  touch(world: LiveWorld): void {
    this.#storage?.touch(world);
    if (this.#reportTimer) this.#unreported.add(world);
  }

  announce(world: LiveWorld): void {
    if (this.byId.get(world.id) === world) this.front.tell('changed', [world.info()]);
  }

  endWrite(world: LiveWorld): void {
    this.#storage?.endWrite(world);
  }

  resized(world: LiveWorld): void {
    if (this.byId.get(world.id) !== world) return;
    this.quotas.update(world);
    this.quotas.makeRoom();
  }

  storageChanged(): void {
    this.front.tell('storageChanged', this.storageFault && faultOf(this.storageFault));
    this.clock.wake();
  }

  lastEpochOf(id: string): number {
    return this.#epochs[bucketOf(id)]!;
  }

  get(id: string): LiveWorld {
    const world = this.byId.get(id);
    if (world) return world;
    throw worldNotFound(id, this.byId.keys());
  }

  /** Goes on with another timeline of the same world. If it had failed, closed sockets may still hold something. */
  swap(world: LiveWorld, timeline: Timeline): WorldInfo {
    world.swap(timeline);
    if (!world.heldInputs.isEmpty) void this.releaseHeldInputs(world);
    return world.info();
  }

  /** Reads a world at its last whole tick or batch. */
  async read<Result>(id: string, read: (world: LiveWorld) => Result): Promise<Result> {
    for (let world = this.get(id); ; world = this.get(id)) {
      if (!world.unsettled) return world.guard(() => read(world), 'recover');
      await world.unsettled;
    }
  }

  /** A world once it has loaded or recovered. Unlike `read`, it does not wait for a long batch. */
  async recovered(id: string): Promise<LiveWorld> {
    while (this.get(id).recovering) await this.get(id).recovering;
    return this.get(id);
  }

  /** Recordings are packed one at a time, and each takes its history only in its turn, so waiting holds no memory. */
  async record(id: string): Promise<Uint8Array> {
    for (;;) {
      await this.read(id, () => {});
      const turn = this.#packing.then(() => {
        this.checkOpen();
        const world = this.get(id);
        return world.unsettled ? undefined : writeRecording(world.loaded.recorded());
      });
      this.#packing = turn.then(
        () => {},
        () => {},
      );
      const bytes = await turn;
      if (bytes) return bytes;
    }
  }

  /** Work of which the store gets all or nothing. If it is interrupted it is never resumed, so it does not end. */
  *atomically<Result>(world: LiveWorld, work: Work<Result>): Work<Result> {
    this.#storage?.beginWrite(world);
    try {
      return yield* work;
    } finally {
      this.endWrite(world);
    }
  }

  /** Writes to a world in its turn. It resolves, or rejects, once all that it changed is stored. */
  async write<Result>(id: string, work: (world: LiveWorld) => Work<Result> | Result, sender?: Sender): Promise<Result> {
    const world = this.get(id);
    if (sender !== undefined) this.#senders.set(sender, (this.#senders.get(sender) ?? new Set()).add(world));
    if (this.storageFault) await this.retryStorage();
    this.#checkWritable();
    world.queue.checkRoom();
    try {
      return await world.queue.run(() => work(world));
    } finally {
      if (this.#storage) await this.#storage.committed(world);
    }
  }

  /** Creates a world, or replaces the one of this id. `make` is given that one, and may refuse. */
  async put(id: string, make: (old: LiveWorld | undefined) => Timeline): Promise<WorldInfo> {
    if (this.storageFault) await this.retryStorage();
    while (this.byId.has(id)) {
      try {
        return await this.write(id, (world) => (world.start(make(world)), world.info()));
      } catch (error) {
        // A world that was deleted while this waited needs no replacing.
        if (!isCoded(error) || error.code !== 'world_not_found') throw error;
      }
    }
    return this.add(id, () => make(undefined));
  }

  /** Creates a world under an id that is free. `make` is called at once. */
  async add(id: string, make: () => Timeline): Promise<WorldInfo> {
    if (this.byId.has(id)) throw worldExists(id);
    this.#checkWritable();
    const timeline = this.clock.guard(markOf(id), make);
    const world = this.#addEmpty(id);
    world.start(timeline);
    const info = world.info();
    await this.#storage?.committed(world);
    return info;
  }

  load(id: string): void {
    if (!this.#closing) this.#storage!.load(this.#addEmpty(id));
  }

  loadAgain(world: LiveWorld): void {
    if (world.info().error?.code !== 'thread_failed') this.#storage?.load(world);
  }

  listAsFailed(id: string, info: WorldInfo | undefined, fault: Fault): void {
    this.#addEmpty(id).failToLoad(fault, info && { ...info, seq: 0, holds: [] });
  }

  /** It does not wait its turn, so that it can end a step that would take hours. */
  async delete(id: string): Promise<void> {
    const world = this.get(id);
    this.checkOpen();
    if (this.#storage) await this.#storage.delete(world);
    else this.remove(world);
  }

  /** Takes a world out of memory. */
  remove(world: LiveWorld): void {
    const { id, epoch } = world;
    world.stop(new HostError('world_not_found', `The world "${id}" was deleted.`));
    this.byId.delete(id);
    this.#epochs[bucketOf(id)] = Math.max(this.lastEpochOf(id), epoch);
    this.#unreported.delete(world);
    this.quotas.remove(world);
    for (const written of this.#senders.values()) written.delete(world);
    world.watchers.notify('deleted');
    this.front.tell('removed', id);
  }

  /** Does a replay beside the world's own writes. Each holds a whole simulation, so those for one id take turns. */
  async replay<Result>(id: string, work: Work<Result>): Promise<Result> {
    this.#checkWritable();
    const queue = this.#replays.get(id) ?? new WriteQueue(this.clock, this.limits, { mark: markOf(id) });
    queue.checkRoom();
    this.#replays.set(id, queue);
    try {
      return await queue.run(() => work);
    } finally {
      if (queue.isFree) this.#replays.delete(id);
    }
  }

  /** Finds out whether a store that has failed can be written again. */
  async retryStorage(): Promise<void> {
    if (this.storageFault && !this.#closing) await this.#storage!.retry();
  }

  async disconnect(sender: Sender): Promise<void> {
    const written = this.#senders.get(sender) ?? [];
    this.#senders.delete(sender);
    await Promise.all([...written].map((world) => this.releaseHeldInputs(world)));
  }

  /** Undoes what closed sockets hold in a world. If that cannot be stored now, the group commit asks again later. */
  async releaseHeldInputs(world: LiveWorld, turn?: 'first'): Promise<void> {
    const isOpen = (sender: Sender): boolean => this.#senders.has(sender);
    const isDue = (): boolean =>
      world.status !== 'failed' && !this.storageFault && world.heldInputs.holds.some(({ sender }) => !isOpen(sender));
    try {
      await world.queue[turn ? 'runNext' : 'run'](() =>
        isDue() ? this.atomically(world, world.release(world.heldInputs.release(isOpen))) : undefined,
      );
      if (!this.storageFault) await this.#storage?.committed(world);
    } catch {
      // The world is gone, has failed or cannot be stored, each of which is reported where it happens.
    }
  }

  metrics(): ThreadMetrics {
    const { totals } = this;
    const worlds = { paused: 0, running: 0, failed: 0 };
    let creatures = 0;
    for (const world of this.byId.values()) {
      worlds[world.status]++;
      creatures += world.timeline?.simulation.creatureCount ?? 0;
    }
    return {
      worlds,
      creatures,
      ticks: totals.ticks,
      pluginSeconds: Object.fromEntries([...totals.plugins].map(([plugin, { ms }]) => [plugin, ms / 1000])),
      lagSeconds: totals.lagMs / 1000,
      skippedFrames: this.streams.skippedFrames,
      commits: this.#storage?.commits ?? 0,
      storeSeconds: (this.#storage?.storeMs ?? 0) / 1000,
    };
  }

  async close(): Promise<void> {
    const error = (this.#closing = shuttingDown());
    clearInterval(this.#reportTimer);
    for (const queue of this.#replays.values()) queue.interrupt(error);
    for (const world of this.byId.values()) world.stop(error);
    await this.#storage?.close();
  }

  #addEmpty(id: string): LiveWorld {
    const world = new LiveWorld(id, this, this.lastEpochOf(id));
    this.byId.set(id, world);
    return world;
  }

  #checkWritable(): void {
    const fault = this.#closing ?? this.storageFault;
    if (fault) throw fault;
  }

  #report(): void {
    const worlds = [...this.#unreported].filter((world) => this.byId.get(world.id) === world);
    const infos = worlds.map((world) => world.info());
    this.#unreported.clear();
    if (infos.length > 0) this.front.tell('changed', infos);
  }
}

function logThrough(front: Peer<Front>): Log {
  const writer =
    (level: keyof Log) =>
    ({ err, ...details }: { err?: unknown }, message: string): void =>
      front.tell('log', level, details, message, err === undefined ? err : plainError(err));
  return { info: writer('info'), warn: writer('warn'), error: writer('error') };
}
