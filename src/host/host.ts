import { randomBytes } from 'node:crypto';
import { errorAt } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { entriesOf } from '../core/scenario/parse.ts';
import { FORK_KEYS } from '../core/scenario/types.ts';
import { quote } from '../core/schema/messages.ts';
import { checkId, checkTick } from './contract.ts';
import type { Code, HostMetrics, HostOptions, Sender, StepEntry, StepOutcome, WorldInfo } from './contract.ts';
import { faultOf, isCoded, type Fault } from './errors.ts';
import { checkLimit, type HostLimits } from './limits.ts';
import type { Turn, TurnOutcome } from './lockstep/turns.ts';
import { WorldOperations, type OperationName } from './operations.ts';
import type { FrameSink, Subscription } from './stream/subscriptions.ts';
import type { View } from './stream/view.ts';
import type { ViewerOptions } from './stream/viewer.ts';
import { encodeJson, joinJson, type EncodedJson } from './threads/encoded-json.ts';
import type { ArgumentsOf, ResultOf } from './threads/peer.ts';
import { ThreadPool } from './threads/thread-pool.ts';
import type { WorldThread } from './threads/world-thread.ts';
import type { ChangeListener, WorldHandle } from './world-handle.ts';

/** The operations that make a world, and so need a place for it first. */
type Creation = 'create' | 'restore' | 'openRecording' | 'fork' | 'forkOrigin' | 'forkFrom';
type Routed = Exclude<OperationName, Creation>;

type ForkOrigin = ResultOf<WorldOperations['forkOrigin']>;

type WorldCalls = {
  [K in Routed]: (...args: ArgumentsOf<WorldOperations[K]>) => Promise<ResultOf<WorldOperations[K]>>;
};
type JsonCalls = { [K in Routed]: (...args: ArgumentsOf<WorldOperations[K]>) => Promise<EncodedJson> };

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type -- the constructor adds these */
export interface Host extends WorldCalls {}

/**
 * Many live worlds, on any number of threads. Its methods take and give plain data, and a write resolves once it is
 * stored. Beside those below it has each method of `WorldOperations`, which it sends to the thread of that world.
 */
export class Host {
  /** The same methods, with their results written as JSON beside the world. For replies that can be large. */
  readonly json: JsonCalls;
  readonly limits: HostLimits;
  /** Its worlds outlive the process. */
  readonly isDurable: boolean;
  readonly #pool: ThreadPool;
  /** Settles when the forks that are on their way to a thread are there. */
  readonly #forks = new Map<WorldThread, Promise<unknown>>();

  private constructor(pool: ThreadPool, isDurable: boolean) {
    this.#pool = pool;
    this.limits = pool.limits;
    this.isDurable = isDurable;
    const names = Object.getOwnPropertyNames(WorldOperations.prototype).filter((name) => !(name in this)) as Routed[];
    const callsOf = (asJson: boolean): object =>
      Object.fromEntries(
        names.map((name) => [
          name,
          async (id: string, ...args: unknown[]) => pool.registry.get(id).operate(name, args, asJson),
        ]),
      );
    Object.assign(this, callsOf(false));
    this.json = callsOf(true) as JsonCalls;
  }

  /** Stored worlds come back with `resume`, or when they are first asked for. */
  static async open(options: HostOptions): Promise<Host> {
    return new Host(await ThreadPool.open(options), options.data !== undefined);
  }

  get catalog(): Catalog {
    return this.#pool.catalog;
  }

  /** Why worlds cannot be stored at present, if so. */
  get storageFault(): Fault | undefined {
    return this.#pool.storageFault;
  }

  /** Starts to bring back the stored worlds, each by itself. */
  resume(): void {
    for (const handle of this.#pool.registry.all) handle.open();
  }

  /** How many worlds it has, loaded or not. */
  get size(): number {
    return this.#pool.registry.all.length;
  }

  has(id: string): boolean {
    return this.#pool.registry.find(id)?.exists ?? false;
  }

  /** In the order of their ids. */
  async list(): Promise<WorldInfo[]> {
    this.resume();
    const lists = await Promise.all(this.#pool.started.map((thread) => this.#pool.worldsOf(thread)));
    return lists.flat().sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Creates a paused world, or replaces the one of this id. */
  create(scenario: unknown, id = newWorldId()): Promise<WorldInfo> {
    return this.#put('create', id, scenario);
  }

  /** Creates or replaces a world from a snapshot. Its history starts there. */
  restore(id: string, snapshot: Uint8Array): Promise<WorldInfo> {
    return this.#put('restore', id, snapshot);
  }

  /** Creates or replaces a world, paused at the first tick of a recording. Running or stepping it plays that. */
  openRecording(id: string, bytes: Uint8Array): Promise<WorldInfo> {
    return this.#put('openRecording', id, bytes);
  }

  /** Takes `id`, `tick` and changes of scenario. The new world is paused, and its history starts at the fork. */
  async fork(sourceId: string, request: unknown = {}, defaultId = newWorldId()): Promise<WorldInfo> {
    const { registry } = this.#pool;
    const { id = defaultId, tick: given, ...changes } = entriesOf(request, ['id', 'tick', ...FORK_KEYS]);
    const source = registry.get(sourceId);
    const tick = given === undefined ? given : checkTick(given, ['tick']);
    const fork = async (target: WorldHandle): Promise<unknown> => {
      if (target.thread === source.thread) return source.operate('fork', [target.id, tick, changes]);
      // Each holds a whole snapshot, which no quota counts, so those for one thread take turns.
      const turn = (this.#forks.get(target.thread) ?? Promise.resolve()).then(async () => {
        const { snapshot, ...origin } = (await source.operate('forkOrigin', [tick])) as ForkOrigin;
        return target.operate('forkFrom', [snapshot, origin, changes]);
      });
      this.#forks.set(
        target.thread,
        turn.catch(() => {}),
      );
      return turn;
    };
    return (await registry.place(checkId(id, ['id']), fork, source)) as WorldInfo;
  }

  /** Steps some worlds side by side, with one message for each thread. Each has its own reply or error. */
  stepMany(entries: readonly StepEntry[]): Promise<StepOutcome[]> {
    return this.#stepMany(entries, false) as Promise<StepOutcome[]>;
  }

  /** Like `stepMany`, with the outcomes as the JSON `{ worlds }`. */
  async stepManyAsJson(entries: readonly StepEntry[]): Promise<EncodedJson> {
    const outcomes = (await this.#stepMany(entries, true)) as EncodedJson[];
    return joinJson(['{"worlds":[', ...outcomes.flatMap((json, n) => (n > 0 ? [',', json] : [json])), ']}']);
  }

  /** Like `stepMany`, for the worlds of a task, whose `Rules` come as JSON. */
  takeTurns(rules: string, turns: readonly Turn[]): Promise<TurnOutcome[]> {
    return this.#byThread<Turn, TurnOutcome>(
      turns,
      ({ service }, part) => service.call('takeTurns', rules, part),
      (failure) => failure,
    );
  }

  /** Sends the encoded frames of a view to `sink`. Sockets with equal views share them. */
  subscribe(id: string, view: View, options: ViewerOptions, sink: FrameSink): Subscription {
    return this.#pool.subscriptions.add(this.#pool.registry.get(id), view, options, sink);
  }

  /** Calls `listener` soon, and then after changes of a world. Returns the function that ends the calls. */
  watch(id: string, listener: ChangeListener): () => void {
    return this.#pool.registry.get(id).watch(listener);
  }

  /** Undoes what a socket that has closed still holds. It never rejects. */
  async disconnect(sender: Sender): Promise<void> {
    await Promise.allSettled(this.#pool.started.map(({ service }) => service.call('disconnect', sender)));
  }

  /**
   * Rejects, and changes nothing, if a world could not go on under `code`. Otherwise it gives the function that makes
   * all worlds do so, which resolves to the ids of those that the change concerns. Workers load the files themselves.
   */
  prepareReload(code: Code): Promise<() => Promise<string[]>> {
    this.resume();
    return this.#pool.prepareReload(code);
  }

  metrics(): Promise<HostMetrics> {
    return this.#pool.metrics();
  }

  /** Stops the clocks, cuts long steps short, and stores a checkpoint of each world. */
  close(): Promise<void> {
    return this.#pool.close();
  }

  async #put(name: Creation, id: string, source: unknown): Promise<WorldInfo> {
    const { registry } = this.#pool;
    return (await registry.place(checkId(id, ['id']), (handle) => handle.operate(name, [source]))) as WorldInfo;
  }

  async #stepMany(entries: readonly StepEntry[], asJson: boolean): Promise<(StepOutcome | EncodedJson)[]> {
    checkBatch(entries, this.limits);
    let listed: Int32Array | undefined;
    const counterFor = (part: readonly StepEntry[]): Int32Array =>
      (listed ??= part.length < entries.length ? new Int32Array(new SharedArrayBuffer(4)) : new Int32Array(1));
    return this.#byThread<StepEntry, StepOutcome | EncodedJson>(
      entries,
      ({ service }, part) => service.call('stepMany', part, counterFor(part), asJson),
      (outcome) => (asJson ? encodeJson(outcome) : outcome),
    );
  }

  /** Gives each thread its worlds' entries in one call, and puts the outcomes back in order. */
  async #byThread<Entry extends { readonly id: string }, Outcome>(
    entries: readonly Entry[],
    call: (thread: WorldThread, part: Entry[]) => Promise<Outcome[]>,
    refusal: (failure: { id: string; error: Fault }) => Outcome,
  ): Promise<Outcome[]> {
    const outcomes = new Array<Outcome>(entries.length);
    const refuse = (place: number, error: unknown): void => {
      if (!isCoded(error)) throw error;
      outcomes[place] = refusal({ id: entries[place]!.id, error: faultOf(error) });
    };
    const parts = new Map<WorldThread, number[]>();
    entries.forEach(({ id }, place) => {
      try {
        const handle = this.#pool.registry.get(id);
        handle.open();
        if (!parts.get(handle.thread)?.push(place)) parts.set(handle.thread, [place]);
      } catch (error) {
        refuse(place, error);
      }
    });
    const callPart = ([thread, places]: [WorldThread, number[]]): Promise<void> =>
      call(
        thread,
        places.map((place) => entries[place]!),
      ).then(
        (done) => places.forEach((place, n) => (outcomes[place] = done[n]!)),
        (error: unknown) => places.forEach((place) => refuse(place, error)),
      );
    await Promise.all([...parts].map(callPart));
    return outcomes;
  }
}

/** Twelve random hexadecimal digits. */
export function newWorldId(): string {
  return randomBytes(6).toString('hex');
}

function checkBatch(entries: readonly StepEntry[], limits: HostLimits): void {
  checkLimit(limits, 'maxWorldsPerStep', entries.length, 'worlds in a step', ['worlds']);
  const ids = new Set<string>();
  entries.forEach(({ id }, n) => {
    if (ids.has(id)) throw errorAt('invalid_argument', ['worlds', n, 'id'], `${quote(id)} is given twice. Keep one.`);
    ids.add(id);
  });
}
