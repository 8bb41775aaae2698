import type { WorldInfo } from './contract.ts';
import { worldExists, worldNotFound } from './errors.ts';
import { checkLimit, type HostLimits } from './limits.ts';
import type { WorldThread } from './threads/world-thread.ts';
import { WorldHandle } from './world-handle.ts';

/** What a world costs in a tick apart from its creatures, counted in creatures. */
const WORLD_LOAD = 100;
/** The guess for a world that is still being created or loaded. */
const UNKNOWN_LOAD = 10_000;
/** Taking over a fork of more creatures would hold up a thread's running worlds for longer than a few frames. */
const LARGE_WORLD = 50_000;

/** Knows which worlds there are, and on which thread each is. */
export class WorldRegistry {
  readonly #handles = new Map<string, WorldHandle>();
  readonly #threads: readonly WorldThread[];
  readonly #limits: HostLimits;

  constructor(threads: readonly WorldThread[], limits: HostLimits) {
    this.#threads = threads;
    this.#limits = limits;
  }

  get all(): WorldHandle[] {
    return [...this.#handles.values()].filter(({ exists }) => exists);
  }

  /** Also finds a world that is on its way, so that a request sent after its creation reaches it. */
  find(id: string): WorldHandle | undefined {
    return this.#handles.get(id);
  }

  get(id: string): WorldHandle {
    const handle = this.#handles.get(id);
    if (handle) return handle;
    throw worldNotFound(id, this.#handles.keys());
  }

  addStored(ids: readonly string[]): void {
    const threads = this.#threads;
    ids.forEach((id, n) => this.#handles.set(id, new WorldHandle(id, threads[n % threads.length]!, true)));
  }

  /** Holds a place for `id` while `create` makes or replaces its world. A fork names its `source`, and replaces none. */
  async place<Result>(
    id: string,
    create: (handle: WorldHandle) => Promise<Result>,
    source?: WorldHandle,
  ): Promise<Result> {
    let handle = this.#handles.get(id);
    if (source && handle?.exists) throw worldExists(id);
    if (!handle) {
      checkLimit(this.#limits, 'maxWorlds', this.#handles.size + 1, 'worlds');
      this.#handles.set(id, (handle = new WorldHandle(id, this.#leastBusy(source), false)));
    }
    handle.creations++;
    try {
      return await create(handle);
    } finally {
      handle.creations--;
      this.#dropIfGone(handle);
    }
  }

  changed(info: WorldInfo): void {
    Object.assign(this.get(info.id), { info, exists: true });
  }

  removed(id: string): void {
    const handle = Object.assign(this.get(id), { info: undefined, exists: false });
    this.#dropIfGone(handle);
  }

  #dropIfGone({ id, exists, creations }: WorldHandle): void {
    if (!exists && creations === 0) this.#handles.delete(id);
  }

  #leastBusy(source: WorldHandle | undefined): WorldThread {
    if (this.#threads.length === 1) return this.#threads[0]!;
    const isLargeFork = (source?.info?.creatureCount ?? 0) > LARGE_WORLD;
    const loads = new Map(this.#threads.map((thread) => [thread, 0]));
    for (const { thread, info } of this.#handles.values()) {
      const isSpared = isLargeFork && info?.status === 'running' && thread !== source!.thread;
      loads.set(thread, loads.get(thread)! + (isSpared ? Infinity : loadOf(info)));
    }
    return [...loads].reduce((least, next) => (next[1] < least[1] ? next : least))[0];
  }
}

/** A paused world counts too, since it is there to be stepped. */
function loadOf(info: WorldInfo | undefined): number {
  if (!info) return UNKNOWN_LOAD;
  const ticksPerSecond = info.status === 'running' ? info.tickRate * info.speed : 0;
  return (WORLD_LOAD + info.creatureCount) * (1 + ticksPerSecond / 60);
}
