import { randomBytes } from 'node:crypto';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import { entriesOf } from '../core/scenario/parse.ts';
import { CHANGE_KEYS } from '../core/scenario/types.ts';
import { quote, suggest } from '../core/schema/messages.ts';
import type { Admit, Simulation } from '../core/simulation.ts';
import { writeRecording } from '../history/recording-codec.ts';
import { Timeline } from '../history/timeline.ts';
import { checkId, checkTick, type HostOptions, type Log, type Sender, type WorldInfo } from './contract.ts';
import { HostError, isCoded } from './errors.ts';
import { limitsOf, type HostLimits } from './limits.ts';
import { GroupCommit, type StoredWorlds } from './persistence/group-commit.ts';
import { Quotas } from './quotas.ts';
import type { Work } from '../history/work.ts';
import { Clock } from './world/clock.ts';
import { LiveWorld, type WorldEnvironment } from './world/live-world.ts';
import { Observers } from './world/observe.ts';
import { Totals } from './world/tick-profiler.ts';
import { WriteQueue } from './world/write-queue.ts';

export function newId(): string {
  return randomBytes(6).toString('hex');
}

/** All worlds of a host, and the ways in which they are read, written, added and removed. */
export class WorldRegistry implements WorldEnvironment, StoredWorlds {
  readonly catalog: Catalog;
  readonly limits: HostLimits;
  readonly log: Log | undefined;
  readonly clock = new Clock();
  readonly totals = new Totals();
  readonly observers = new Observers();
  readonly byId = new Map<string, LiveWorld>();
  readonly quotas: Quotas;
  storage: GroupCommit | undefined;
  /** The open sockets, and the worlds to which each has written. */
  readonly #senders = new Map<Sender, Set<LiveWorld>>();
  /** The queues of replays whose outcome is no world yet, by the id that they are for. */
  readonly #replays = new Map<string, WriteQueue>();
  /** Settles when the recordings that have been asked for are packed. */
  #packing: Promise<unknown> = Promise.resolve();
  #closing: HostError | undefined;

  private constructor({ catalog, limits, log }: HostOptions) {
    this.catalog = catalog;
    this.limits = limitsOf(limits);
    this.log = log;
    this.quotas = new Quotas(this, this.byId);
  }

  static async open(options: HostOptions): Promise<WorldRegistry> {
    const worlds = new WorldRegistry(options);
    if (options.data !== undefined) {
      worlds.storage = await GroupCommit.open(options.data, worlds);
      await worlds.storage.recover();
    }
    return worlds;
  }

  get admitSnapshot(): Admit {
    return this.quotas.admitSnapshot;
  }

  get isHalted(): boolean {
    return this.storage?.isHalted ?? false;
  }

  touch(world: LiveWorld): void {
    this.storage?.touch(world);
  }

  makeRoom(): void {
    this.quotas.makeRoom();
  }

  get(id: string): LiveWorld {
    const world = this.byId.get(id);
    if (world) return world;
    const fix = this.byId.size > 0 ? suggest(String(id), this.byId.keys()) : 'Create one first.';
    throw new HostError('world_not_found', `No world has the id ${quote(id)}. ${fix}`);
  }

  /** Goes on with another timeline of the same world. If it had failed, closed sockets may still hold something. */
  swap(world: LiveWorld, timeline: Timeline): WorldInfo {
    world.swap(timeline);
    if (!world.heldInputs.isEmpty) void this.letGo(world);
    return world.info();
  }

  /** Reads a world at its last whole tick or batch. */
  async read<Result>(id: string, read: (world: LiveWorld) => Result): Promise<Result> {
    for (let world = this.get(id); ; world = this.get(id)) {
      if (!world.unsettled) return read(world);
      await world.unsettled;
    }
  }

  /** Recordings are packed one at a time, and each takes its history only in its turn, so waiting holds no memory. */
  async record(id: string): Promise<Uint8Array> {
    for (;;) {
      await this.read(id, () => {});
      const turn = this.#packing.then(() => {
        if (this.#closing) throw this.#closing;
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
  *whole<Result>(world: LiveWorld, work: Work<Result>): Work<Result> {
    this.storage?.beginWrite(world);
    try {
      return yield* work;
    } finally {
      this.storage?.endWrite(world);
    }
  }

  /** Writes to a world in its turn. It resolves, or rejects, once all that it changed is stored. */
  async write<Result>(id: string, work: (world: LiveWorld) => Work<Result> | Result, sender?: Sender): Promise<Result> {
    const world = this.get(id);
    this.#checkWritable();
    world.queue.checkRoom();
    if (sender !== undefined) this.#senders.set(sender, (this.#senders.get(sender) ?? new Set()).add(world));
    try {
      return await world.queue.run(() => work(world));
    } finally {
      if (this.storage) await this.storage.committed(world);
    }
  }

  /** Creates a world, or replaces the one of this id. `make` is given that one, and may refuse. */
  async put(id: string, make: (old: LiveWorld | undefined) => Timeline): Promise<WorldInfo> {
    const start = (world: LiveWorld, timeline: Timeline): WorldInfo => {
      this.byId.set(id, world);
      world.start(timeline);
      return world.info();
    };
    while (this.byId.has(id)) {
      try {
        return await this.write(id, (world) => start(world, make(world)));
      } catch (error) {
        // A world that was deleted while this waited needs no replacing.
        if (!isCoded(error) || error.code !== 'world_not_found') throw error;
      }
    }
    this.#checkWritable();
    const world = new LiveWorld(id, this);
    const info = start(world, make(undefined));
    await this.storage?.committed(world);
    return info;
  }

  /** Makes a new world from the present or from a kept tick of another, which goes on undisturbed. */
  async fork(sourceId: string, request: unknown): Promise<WorldInfo> {
    const { id: wanted = newId(), tick, ...changes } = entriesOf(request, ['id', 'tick', ...CHANGE_KEYS]);
    const id = checkId(wanted, ['id']);
    const put = (source: Simulation): Promise<WorldInfo> => {
      this.#checkFree(id);
      return this.put(id, () => Timeline.start(source.fork(changes, this.quotas.admit()), this));
    };
    if (tick === undefined) return this.read(sourceId, ({ simulation }) => put(simulation));

    const past = await this.read(sourceId, ({ loaded }) => {
      this.#checkFree(id);
      return this.replay(sourceId, loaded.seek(checkTick(tick, ['tick'])));
    });
    return put(past.simulation);
  }

  /** It does not wait its turn, so that it can end a step that would take hours. */
  delete(id: string): void {
    const world = this.get(id);
    if (this.#closing) throw this.#closing;
    this.storage?.delete(world);
    this.remove(world);
  }

  /** Takes a world out of memory. */
  remove(world: LiveWorld): void {
    world.stop(new HostError('world_not_found', `The world "${world.id}" was deleted.`));
    this.byId.delete(world.id);
    for (const written of this.#senders.values()) written.delete(world);
    world.tell('deleted');
  }

  /** Does a replay beside the world's own writes. Each holds a whole simulation, so those for one id take turns. */
  async replay<Result>(id: string, work: Work<Result>): Promise<Result> {
    this.#checkWritable();
    const queue = this.#replays.get(id) ?? new WriteQueue(this.clock, this.limits);
    queue.checkRoom();
    this.#replays.set(id, queue);
    try {
      return await queue.run(() => work);
    } finally {
      if (queue.isFree) this.#replays.delete(id);
    }
  }

  async disconnect(sender: Sender): Promise<void> {
    const written = this.#senders.get(sender) ?? [];
    this.#senders.delete(sender);
    await Promise.all([...written].map((world) => this.letGo(world)));
  }

  /** Undoes what closed sockets hold in a world. If that cannot be stored now, the group commit asks again later. */
  async letGo(world: LiveWorld): Promise<void> {
    const isOpen = (sender: Sender): boolean => this.#senders.has(sender);
    function* release(): Work<void> {
      yield* world.apply(world.heldInputs.release(isOpen).flatMap((command) => understood(world.simulation, command)));
    }
    const isDue = (): boolean =>
      world.status !== 'failed' && !this.isHalted && world.heldInputs.holds.some(({ sender }) => !isOpen(sender));
    try {
      await world.queue.run(() => (isDue() ? this.whole(world, release()) : undefined));
      await this.storage?.committed(world);
    } catch {
      // The world is gone, has failed or cannot be stored, each of which is reported where it happens.
    }
  }

  close(): void {
    if (this.#closing) return;
    const error = (this.#closing = new HostError(
      'shutting_down',
      'The server is stopping. Try again when it is back.',
    ));
    for (const queue of this.#replays.values()) queue.interrupt(error);
    for (const world of this.byId.values()) world.stop(error);
    this.storage?.close();
  }

  #checkFree(id: string): void {
    if (!this.byId.has(id)) return;
    throw new HostError('world_exists', `A world "${id}" exists. Delete it first, or choose another id.`).at(['id']);
  }

  #checkWritable(): void {
    if (this.#closing) throw this.#closing;
    this.storage?.checkWritable();
  }
}

/** A command in normal form, or none if its plugin has left the world since. */
function understood(simulation: Simulation, command: AnyCommand): AnyCommand[] {
  try {
    return [simulation.check(command)];
  } catch {
    return [];
  }
}
