import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { Code, HostMetrics, HostOptions, Log, ThreadMetrics, WorldInfo } from '../contract.ts';
import { faultOf, type Fault, type HostError } from '../errors.ts';
import { limitsOf, type HostLimits } from '../limits.ts';
import { WorldRegistry } from '../registry.ts';
import { Subscriptions } from '../stream/subscriptions.ts';
import type { Front } from './front.ts';
import { localPeer } from './peer.ts';
import { errorFrom } from './plain-error.ts';
import { bucketOf, createSharedState, markOf, MemoryLedger, type SharedState } from './shared-state.ts';
import { openStorageHere, openStorageOnWorker, type StorageThread } from './storage-thread.ts';
import { WorkerThread } from './worker-thread.ts';
import { localThread, type WorldThread } from './world-thread.ts';

/** How long metrics wait for a busy thread, before they make do with its last figures. */
const METRICS_MS = 250;

/** Starts the threads of a host, hears what they tell, and replaces those that die. */
export class ThreadPool {
  catalog: Catalog;
  readonly limits: HostLimits;
  readonly registry: WorldRegistry;
  readonly subscriptions = new Subscriptions();
  readonly #threads: readonly WorldThread[];
  readonly #hasWorkers: boolean;
  readonly #shared: SharedState;
  readonly #storage: StorageThread | undefined;
  readonly #log: Log | undefined;
  readonly #storageFaults = new Map<number, Fault>();
  /** The latest of each service that there has been, so that totals never fall. */
  readonly #metrics = new Map<object, ThreadMetrics>();
  #closing: Promise<void> | undefined;

  private constructor(
    { catalog, digests = {}, takesEdits = false, threads, log }: HostOptions,
    limits: HostLimits,
    storage: StorageThread | undefined,
  ) {
    const shared = createSharedState(threads?.count || 1);
    this.catalog = catalog;
    this.limits = limits;
    this.#hasWorkers = Boolean(threads?.count);
    this.#shared = shared;
    this.#storage = storage;
    this.#log = log;
    const settings = { limits, shared, takesEdits };
    this.#threads = threads?.count
      ? Array.from({ length: threads.count }, (_, index) => {
          const onDeath = (error: HostError, hadStarted: boolean): void => this.#onDeath(index, error, hadStarted);
          return new WorkerThread(threads, { ...settings, index }, storage, this.#frontOf(index), onDeath);
        })
      : [localThread({ ...settings, catalog, digests, front: localPeer(this.#frontOf(0)), storage: storage?.service })];
    this.registry = new WorldRegistry(this.#threads, limits);
  }

  static async open(options: HostOptions): Promise<ThreadPool> {
    const { data, threads } = options;
    const limits = limitsOf(options.limits);
    let storage: StorageThread | undefined;
    if (data !== undefined) storage = threads?.count ? openStorageOnWorker(data, threads) : openStorageHere(data);
    const pool = new ThreadPool(options, limits, storage);
    try {
      // A worker that started later might find other code in the files.
      const loading = threads?.plugins.length ? pool.#threads.map(({ service }) => service.call('ping')) : [];
      const [index] = await Promise.all([storage?.service.call('index'), ...loading]);
      for (const [bucket, epoch] of index?.epochs ?? []) pool.#shared.epochs[bucket] = epoch;
      pool.registry.addStored(index?.ids ?? []);
      return pool;
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  /** Threads start with their first world. */
  get started(): WorldThread[] {
    return this.#threads.filter(({ isStarted }) => isStarted);
  }

  get storageFault(): Fault | undefined {
    return [...this.#storageFaults.values()][0];
  }

  /** If the thread dies meanwhile, its worlds are as the next one finds them. */
  async worldsOf(thread: WorldThread, isRetry = false): Promise<WorldInfo[]> {
    try {
      return await thread.service.call('list');
    } catch (error) {
      if (this.#closing) throw error;
      const handles = this.registry.all.filter((handle) => handle.thread === thread);
      if (isRetry)
        return handles.flatMap(({ info }) => (info ? { ...info, status: 'failed', error: faultOf(error) } : []));
      for (const handle of handles) handle.open();
      return this.worldsOf(thread, true);
    }
  }

  async prepareReload(code: Code): Promise<() => Promise<string[]>> {
    const services = this.#threads.map(({ service }) => service);
    await Promise.all(services.map((service) => service.call('prepareReload', this.#hasWorkers ? undefined : code)));
    return async () => {
      // Pages ask for the plugins as soon as they see a new epoch.
      this.catalog = code.catalog;
      return (await Promise.all(services.map((service) => service.call('reload')))).flat();
    };
  }

  async metrics(): Promise<HostMetrics> {
    const asked = this.started.map(async ({ service }) => this.#metrics.set(service, await service.call('metrics')));
    await Promise.race([Promise.allSettled(asked), sleep(METRICS_MS, undefined, { ref: false })]);
    const live = this.started.flatMap(({ service }) => this.#metrics.get(service) ?? []);
    const all = [...this.#metrics.values()];
    const total = (of: (metrics: ThreadMetrics) => number, parts = all): number =>
      parts.reduce((sum, part) => sum + of(part), 0);
    const plugins = new Set(all.flatMap(({ pluginSeconds }) => Object.keys(pluginSeconds)));
    const ledger = new MemoryLedger(this.#shared);
    return {
      worlds: {
        paused: total(({ worlds }) => worlds.paused, live),
        running: total(({ worlds }) => worlds.running, live),
        failed: total(({ worlds }) => worlds.failed, live),
      },
      creatures: total(({ creatures }) => creatures, live),
      memoryBytes: ledger.total('needed') + ledger.total('spare'),
      ticks: total(({ ticks }) => ticks),
      pluginSeconds: Object.fromEntries([...plugins].map((name) => [name, total((m) => m.pluginSeconds[name] ?? 0)])),
      lagSeconds: total(({ lagSeconds }) => lagSeconds),
      skippedFrames: total(({ skippedFrames }) => skippedFrames),
      commits: total(({ commits }) => commits),
      storeSeconds: total(({ storeSeconds }) => storeSeconds),
    };
  }

  close(): Promise<void> {
    return (this.#closing ??= Promise.all(this.#threads.map((thread) => thread.close())).then(() =>
      this.#storage?.close(),
    ));
  }

  #frontOf(index: number): Front {
    return {
      changed: (infos) => infos.forEach((info) => this.registry.changed(info)),
      removed: (id) => this.registry.removed(id),
      deliver: (deliveries) => this.subscriptions.deliver(deliveries),
      endViewers: (viewers, error) => this.subscriptions.end(viewers, errorFrom(error)),
      makeRoom: (thread) => this.#threads[thread]!.service.tell('makeRoom'),
      storageChanged: (fault) => (fault ? this.#storageFaults.set(index, fault) : this.#storageFaults.delete(index)),
      log: (level, details, message, error) =>
        this.#log?.[level](error ? { ...details, err: errorFrom(error) } : details, message),
    };
  }

  #onDeath(index: number, error: HostError, hadStarted: boolean): void {
    const thread = this.#threads[index]!;
    const { marks, epochs } = this.#shared;
    const handles = this.registry.all.filter((handle) => handle.thread === thread);
    this.#log?.error({ thread: index, code: error.code, err: error.cause }, error.message);
    new MemoryLedger(this.#shared).clear(index);
    this.#storageFaults.delete(index);
    this.subscriptions.endAllOn(thread, error);
    for (const handle of handles) {
      const { id, info } = handle;
      // Its viewers have seen an epoch that may not be stored.
      epochs[bucketOf(id)] = Math.max(epochs[bucketOf(id)]!, info?.epoch ?? 0);
      // A world that is there at two deaths is their cause, and would take the others down for ever.
      const isCause = markOf(id) === marks[index] && ++handle.crashes > 1;
      const isLost = !this.#storage || isCause || info?.error?.code === 'thread_failed';
      handle.handover = isLost ? faultOf(error) : 'stored';
    }
    marks[index] = 0;
    // A thread that cannot even start is tried again by the next request.
    if (hadStarted && !this.#closing) for (const handle of handles) handle.open();
  }
}
