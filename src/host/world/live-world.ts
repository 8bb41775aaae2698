import { messageOf, WildtickError } from '../../core/errors.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { HoldChanges } from '../../history/holds.ts';
import type { Timeline, TimelineOptions } from '../../history/timeline.ts';
import type { Change, ControlRequest, Log, Sender, Status, Upgrade, WorldInfo } from '../contract.ts';
import { faultOf, type Fault, type HostError } from '../errors.ts';
import type { Work } from '../../history/work.ts';
import type { HostLimits } from '../limits.ts';
import { Roster, type Player } from '../players/roster.ts';
import { markOf } from '../threads/shared-state.ts';
import type { Clock, Task } from './clock.ts';
import { EventBuffer } from './event-buffer.ts';
import { HeldInputs, type Hold } from './held-inputs.ts';
import { IdempotencyCache } from './idempotency-cache.ts';
import { ReadBarrier } from './read-barrier.ts';
import { TickProfiler, type Totals } from './tick-profiler.ts';
import { TickSchedule } from './tick-schedule.ts';
import { Watchers } from './watchers.ts';
import { WriteQueue } from './write-queue.ts';

/** What a world needs of the place where it lives. */
export interface WorldEnvironment extends TimelineOptions {
  readonly limits: HostLimits;
  readonly quotas: { limitGrowth(world: LiveWorld, simulation: Simulation): void };
  readonly clock: Clock;
  readonly totals: Totals;
  readonly log: Log;
  /** The index of a worker thread. */
  readonly thread: number | undefined;
  /** No world runs while its ticks could not be stored. */
  readonly storageFault: HostError | undefined;
  /** Hears that a world has something new to store. */
  touch(world: LiveWorld): void;
  /** Hears of a new epoch or status. */
  announce(world: LiveWorld): void;
  /** Hears that a world may take more or less memory than before. */
  resized(world: LiveWorld): void;
  /** Hears that a write is over, though it did not reach its end. */
  endWrite(world: LiveWorld): void;
}

/** What a world needs, beside its history and its replies, to go on after a restart. */
export interface SavedState extends WorldInfo {
  readonly seq: number;
  readonly holds: readonly Hold[];
}

/** The part of a world's info that its timeline gives. */
type Outline = Omit<WorldInfo, 'id' | 'status' | 'epoch' | 'speed' | 'error' | 'upgrade' | 'halted' | 'thread'>;

/** A log may grow by this much before the quotas hear of it. Their estimate of a world has far more to spare. */
const UNCOUNTED_BYTES = 8 * 1024;

const NO_OUTLINE: Outline = { tick: 0, time: 0, tickRate: 60, seed: 0, creatureCount: 0, plugins: [], oldestTick: 0 };

/** A world under its id. Simulations come and go, each with a new epoch; its watchers and its `seq` stay. */
export class LiveWorld implements Task {
  readonly id: string;
  readonly mark: number;
  readonly events: EventBuffer;
  readonly queue: WriteQueue;
  readonly watchers: Watchers;
  #timeline: Timeline | undefined;
  /** What is known of it while it has no timeline. */
  #outline = NO_OUTLINE;
  #status: Status = 'paused';
  #statusBeforeFailure: Status = 'paused';
  #speed = 1;
  #epoch: number;
  /** Its simulation is amid a tick or a batch. */
  #isChanging = false;
  /** It has come from a past, in which sockets may have held what none holds now. */
  #mayHaveOrphans = false;
  #error: WorldInfo['error'];
  #upgrade: Upgrade | undefined;
  #heldInputs = new HeldInputs();
  #players = new Roster();
  /** Set while a failure is its sender's alone. */
  #onFailure: ((error: unknown) => void) | undefined;
  #replies = new IdempotencyCache();
  #revision: Json | undefined;
  #profiler: TickProfiler;
  #lagMs = 0;
  #reported = 0;
  /** Those of its history, when the quotas last heard of them. */
  #countedBytes = 0;
  #recovering: Promise<void> | undefined;
  /** The rebuild after a failure that the world outlives. A read can break it between two ticks of a step. */
  #repair: Work<void> | undefined;
  readonly #environment: WorldEnvironment;
  readonly #schedule = new TickSchedule();
  readonly #barrier = new ReadBarrier();

  /** Its first epoch follows `lastEpoch`. */
  constructor(id: string, environment: WorldEnvironment, lastEpoch: number) {
    this.id = id;
    this.mark = markOf(id);
    this.#epoch = lastEpoch;
    this.events = new EventBuffer(environment.limits.maxKeptEvents);
    this.queue = new WriteQueue(environment.clock, environment.limits, {
      mark: this.mark,
      cutOff: (error) => {
        this.cutOff(error);
        environment.endWrite(this);
      },
      dueWork: () => this.#dueTick(),
      takeRepair: () => {
        const repair = this.#repair;
        this.#repair = undefined;
        return repair;
      },
    });
    this.watchers = new Watchers((err) => environment.log.error({ world: id, err }, 'A watcher threw.'));
    this.#profiler = new TickProfiler(environment.totals);
    this.#environment = environment;
  }

  /** None if it was stored and cannot load. */
  get timeline(): Timeline | undefined {
    return this.#timeline;
  }

  get status(): Status {
    return this.#status;
  }

  get speed(): number {
    return this.#speed;
  }

  /** 0 unless it is running. */
  get ticksPerSecond(): number {
    return this.#status === 'running' ? this.simulation.tickRate * this.#speed : 0;
  }

  get epoch(): number {
    return this.#epoch;
  }

  get upgrade(): Upgrade | undefined {
    return this.#upgrade;
  }

  get heldInputs(): HeldInputs {
    return this.#heldInputs;
  }

  get players(): Roster {
    return this.#players;
  }

  get replies(): IdempotencyCache {
    return this.#replies;
  }

  /** What the next reset starts from, if the scenario has been revised. It is not stored. */
  get revision(): Json | undefined {
    return this.#revision;
  }

  get profiler(): TickProfiler {
    return this.#profiler;
  }

  get lagMs(): number {
    return this.#lagMs;
  }

  /** The `seq` after which the next step's events start. */
  get reported(): number {
    return this.#reported;
  }

  /** From a failure of a hook or of the store until a whole, stored state is back. */
  get recovering(): Promise<void> | undefined {
    return this.#recovering;
  }

  get tick(): number {
    return (this.#timeline ?? this.#outline).tick;
  }

  /** Its timeline. Throws if it has none. */
  get loaded(): Timeline {
    if (this.#timeline) return this.#timeline;
    throw this.loadFailure();
  }

  get simulation(): Simulation {
    return this.loaded.simulation;
  }

  get dueAt(): number {
    return this.queue.isFree && !this.#environment.storageFault ? this.#schedule.dueAt : Infinity;
  }

  /** What a reader of its state has to wait for, if anything. */
  get unsettled(): Promise<void> | undefined {
    return this.#recovering ?? this.#barrier.opening;
  }

  /** False amid a long batch, and while it loads or is rebuilt. A change follows. */
  get isReadable(): boolean {
    return this.#timeline !== undefined && !this.unsettled;
  }

  info(): WorldInfo {
    const { id, status, epoch, upgrade } = this;
    const [speed, error] = [this.#speed, this.#error];
    const outline = this.#timeline ? outlineOf(this.#timeline) : this.#outline;
    const { thread, storageFault } = this.#environment;
    const trouble = { ...(error && { error }), ...(storageFault && status === 'running' && { halted: true }) };
    const place = thread !== undefined && { thread };
    return { id, status, epoch, ...outline, speed, ...trouble, ...(upgrade && { upgrade }), ...place };
  }

  failure(fix = 'Rewind or reset it, or replace the plugin.'): WildtickError {
    return new WildtickError('world_failed', `The world "${this.id}" has failed. ${this.#error?.message} ${fix}`);
  }

  loadFailure(): WildtickError {
    return this.failure('Fix that and restart the server, or delete or replace the world.');
  }

  /** Does a read that may call hooks. One that would not be repeated by itself need not fail the world if it never ends. */
  guard<Result>(read: () => Result, ifCutOff: 'fail' | 'recover' = 'fail'): Result {
    try {
      return this.#environment.clock.guard(this.mark, read);
    } catch (error) {
      if (this.#isBroken) this.#fail(error, ifCutOff === 'recover' ? () => {} : undefined);
      throw error;
    }
  }

  /** Some work on it has ended halfway. It fails if that has left its simulation broken. */
  cutOff(error: unknown): void {
    if (this.#isChanging || this.#isBroken) this.#fail(error);
  }

  /** One tick of running freely. */
  act(now: number): void {
    const work = this.#runTick(now);
    // A recording's long batch goes on as a write, so that no other gets in between. A cut is reported by its cause.
    if (!work.next().done) this.queue.run(() => work).catch(() => {});
  }

  /** Ends early, and returns the reason, if a plugin stops the world. It yields between ticks once its turn is over. */
  *advance(ticks: number): Work<string | undefined> {
    for (let done = 0; done < ticks; done++) {
      if (done > 0 && (this.queue.isInterrupted || !this.#environment.clock.hasTime)) yield;
      const timeline = this.loaded;
      if (this.#mayHaveOrphans && !timeline.isPlayback) yield* this.#releaseOrphans();
      const { simulation, history } = timeline;
      const { segments } = history;
      const { creatureCount } = simulation;
      let stopped: string | undefined;
      this.#isChanging = true;
      try {
        stopped = timeline.isPlayback
          ? yield* this.#barrier.around(timeline.playTick(this.#profiler))
          : timeline.advance(this.#profiler);
      } catch (error) {
        throw this.#fail(error);
      }
      this.#isChanging = false;
      this.events.add(simulation.takeEvents());
      this.#trimAndCount(timeline.history.segments !== segments || simulation.creatureCount !== creatureCount);
      if (timeline.simulation !== simulation) this.swap(timeline);
      // Before the watchers hear, so that the frame of this tick says so.
      if (stopped !== undefined && this.#status === 'running') this.#setStatus('paused');
      this.#changed('tick');
      if (stopped !== undefined) return stopped;
    }
    return undefined;
  }

  *apply(commands: readonly AnyCommand[], sender?: Sender, released: readonly string[] = []): Work<CommandResult[]> {
    if (this.#status === 'failed') throw this.failure();
    if (commands.length === 0) return [];
    const timeline = this.loaded;
    const { simulation, history } = timeline;
    const { segments } = history;
    const rows = rowsIn(simulation);
    const mayClaim = sender !== undefined || !this.#heldInputs.isEmpty || timeline.holds.size > 0;
    const claims = mayClaim ? commands.map((command) => simulation.claimOf(command)) : [];
    const holdsOf = (done: readonly CommandResult[]): HoldChanges => {
      // Without a prototype it is a map from the start, which is faster for keys that vary.
      const changes = Object.create(null) as Record<string, AnyCommand | null>;
      claims.forEach(
        (claim, n) => claim && done[n]!.ok && (changes[claim.key] = (sender !== undefined && claim.undo) || null),
      );
      for (const key of released) changes[key] = null;
      return changes;
    };
    let results: CommandResult[];
    this.#isChanging = true;
    try {
      const work = timeline.apply(commands, mayClaim ? holdsOf : undefined);
      results = yield* commands.length > 1 ? this.#barrier.around(work) : work;
    } catch (error) {
      throw this.#fail(error);
    }
    this.#isChanging = false;
    claims.forEach((claim, n) => claim && results[n]!.ok && this.#heldInputs.note(claim, sender));
    this.events.add(simulation.takeEvents());
    this.#trimAndCount(timeline.history.segments !== segments || rowsIn(simulation) !== rows);
    this.#changed('commands');
    return results;
  }

  /** Like `apply`, but if a hook throws, the world goes on from before the batch, and `onFailure` hears of it. */
  *applyOrRecover(
    commands: readonly AnyCommand[],
    sender: Sender | undefined,
    onFailure: (error: unknown) => void,
  ): Work<CommandResult[]> {
    this.#onFailure = onFailure;
    try {
      return yield* this.apply(commands, sender);
    } finally {
      this.#onFailure = undefined;
    }
  }

  playersChanged(): void {
    this.#changed('players');
  }

  /** Lets go of some holds, by key, with logged commands. Those of a plugin that has left the world are passed over. */
  *release(holds: ReadonlyMap<string, AnyCommand>): Work<void> {
    const commands = [...holds.values()].flatMap((undo) => {
      try {
        return this.simulation.check(undo);
      } catch {
        return [];
      }
    });
    yield* this.apply(commands, undefined, [...holds.keys()]);
  }

  control({ status, speed = this.#speed }: ControlRequest): void {
    if (!this.#timeline || (this.#status === 'failed' && status)) throw this.failure();
    this.#speed = speed;
    this.#setStatus(status ?? this.#status);
    this.#changed('status');
  }

  /** Starts over, as a new world. */
  start(timeline: Timeline): void {
    this.#heldInputs = new HeldInputs();
    this.#players = new Roster();
    this.#upgrade = this.#revision = undefined;
    this.#speed = 1;
    this.#lagMs = 0;
    this.forget();
    this.swap(timeline, 'paused');
  }

  /** Goes on from what was stored, in a new epoch. */
  load(
    timeline: Timeline,
    saved: SavedState,
    replies: Iterable<readonly [string, string]>,
    players: readonly Player[],
  ): void {
    this.#takeCounters(saved);
    this.forget();
    this.#heldInputs = new HeldInputs(saved.holds);
    this.#players = new Roster(players);
    this.#replies = new IdempotencyCache(replies);
    this.#error = saved.error;
    this.#upgrade = saved.upgrade;
    this.swap(timeline, saved.status);
  }

  /** Goes on under new code, with a history that starts here. If a fault stopped it running, it runs again. */
  reload(timeline: Timeline): void {
    this.swap(timeline, this.#status === 'failed' ? this.#statusBeforeFailure : this.#status);
  }

  savedState(): SavedState {
    // These two say where it is now, and mean nothing to the next server.
    const info = { ...this.info(), thread: undefined, halted: undefined } as unknown as WorldInfo;
    return { ...info, seq: this.events.seq, holds: this.#heldInputs.holds };
  }

  /** Stays listed as failed, with as much as could be read of it. */
  failToLoad(error: Fault, saved: SavedState | undefined): void {
    if (!saved) return this.#abandon(error, this.#outline);
    const { tick, time, tickRate, seed, creatureCount, plugins, oldestTick } = saved;
    this.#takeCounters(saved);
    this.#abandon(error, { tick, time, tickRate, seed, creatureCount, plugins, oldestTick });
  }

  /** Sets what the next reset starts from. */
  revise(scenario: Json | undefined): void {
    this.#revision = scenario;
  }

  /** The next step's events start after those that there are now. */
  markReported(): void {
    this.#reported = this.events.seq;
  }

  /** Drops the events and the replies of a past that no longer holds. */
  forget(): void {
    this.events.clear();
    this.markReported();
    this.#replies = new IdempotencyCache();
    this.#schedule.stop();
  }

  /** Begins an epoch. A world that had failed is paused. */
  swap(timeline: Timeline, status: Status = this.#status === 'running' ? 'running' : 'paused'): void {
    this.#adopt(timeline);
    this.#isChanging = false;
    this.#epoch++;
    if (status !== 'failed') this.#error = undefined;
    this.#profiler = new TickProfiler(this.#environment.totals);
    this.events.add(timeline.simulation.takeEvents());
    this.#setStatus(status);
    this.#trimAndCount(true);
    this.#changed('epoch');
  }

  /** Makes readers wait until some work that puts its state right has ended, whichever way. */
  recoverBy(work: Promise<void>): void {
    const end = (): void => {
      if (this.#recovering !== recovery) return;
      this.#recovering = undefined;
      this.watchers.notify('status');
    };
    const recovery = (this.#recovering = work.then(end, end));
    this.#barrier.open();
  }

  /** Ends its writes for good, and the reads that wait for one. */
  stop(error: HostError): void {
    this.queue.interrupt(error);
    this.#barrier.cutOff(error);
    this.#environment.clock.remove(this);
  }

  checkpoint(): void {
    try {
      this.loaded.checkpoint();
      this.#environment.touch(this);
    } catch (error) {
      // Its log is stored, and gives the same state.
      this.#environment.log.warn({ world: this.id }, `The world gets no last checkpoint. ${messageOf(error)}`);
    }
  }

  dropOldest(): void {
    const { history } = this.loaded;
    history.trim(history.bytes - 1);
    this.#environment.touch(this);
  }

  /** Many senders can keep its queue from ever being empty, which must not stop its time. */
  #dueTick(): Work<void> | undefined {
    const now = performance.now();
    const isDue = this.#schedule.dueAt <= now && !this.#recovering && !this.#environment.storageFault;
    return isDue ? this.#runTick(now) : undefined;
  }

  *#runTick(now: number): Work<void> {
    const lag = this.#schedule.countTick(now);
    this.#lagMs += lag;
    this.#environment.totals.lagMs += lag;
    try {
      yield* this.advance(1);
    } catch {
      return; // Its status says so, and nobody is waiting to be told.
    }
    this.markReported();
    const { isPlayback, tick, history } = this.loaded;
    if (isPlayback && tick === history.newest.end) this.control({ status: 'paused' });
  }

  /** Leaves it listed as failed, with nothing to read or to store. */
  #abandon(error: Fault, outline: Outline): void {
    this.#timeline = undefined;
    this.#outline = outline;
    this.#error = error;
    this.#setStatus('failed');
    this.#environment.resized(this);
    this.#environment.log.error({ world: this.id, code: error.code }, `The world cannot load. ${error.message}`);
    this.watchers.notify('deleted');
  }

  get #isBroken(): boolean {
    return this.#timeline?.simulation.failure !== undefined && !this.#recovering;
  }

  #adopt(timeline: Timeline): void {
    this.#timeline = timeline;
    this.#mayHaveOrphans = true;
    this.#players.dropCreaturesFrom(timeline.simulation.state.nextId);
    this.#environment.quotas.limitGrowth(this, timeline.simulation);
  }

  *#releaseOrphans(): Work<void> {
    const held = new Set(this.#heldInputs.holds.map(({ key }) => key));
    this.#mayHaveOrphans = false;
    yield* this.release(new Map([...this.loaded.holds].filter(([key]) => !held.has(key))));
  }

  #takeCounters({ epoch, seq, speed }: SavedState): void {
    this.#epoch = Math.max(this.#epoch, epoch);
    this.events.skipTo(seq);
    this.#speed = speed;
  }

  #changed(change: Change): void {
    this.#environment.touch(this);
    this.watchers.notify(change);
  }

  #setStatus(status: Status): void {
    this.#status = status;
    if (status === 'running') {
      this.#schedule.start(1000 / (this.simulation.tickRate * this.#speed));
      this.#environment.clock.add(this);
    } else {
      this.#schedule.stop();
      this.#environment.clock.remove(this);
    }
    this.#environment.announce(this);
  }

  #trimAndCount(isResized: boolean): void {
    const { history, isPlayback } = this.loaded;
    const { bytes } = history;
    if (!isPlayback) history.trim(this.#environment.limits.maxHistoryBytes);
    if (!isResized && history.bytes >= bytes && history.bytes < this.#countedBytes + UNCOUNTED_BYTES) return;
    this.#countedBytes = history.bytes;
    this.#environment.resized(this);
  }

  /** The columns may hold half a tick now, so readers wait while the last whole one is replayed. */
  #fail(thrown: unknown, onFailure = this.#onFailure): unknown {
    const error = faultOf(thrown);
    this.#isChanging = false;
    this.#onFailure = undefined;
    if (!onFailure) {
      this.#error = error;
      if (this.#status !== 'failed') this.#statusBeforeFailure = this.#status;
      this.#setStatus('failed');
    }
    this.#environment.touch(this);
    this.#environment.log.error({ world: this.id, code: error.code, err: thrown }, error.message);
    const rebuild = this.#rebuild(error);
    this.#repair = onFailure && rebuild;
    this.recoverBy(this.queue.runNext(() => rebuild));
    onFailure?.(thrown);
    return thrown;
  }

  *#rebuild(error: Fault): Work<void> {
    const broken = this.loaded;
    try {
      this.#adopt(yield* broken.rebuilt());
    } catch {
      return this.#abandon(error, outlineOf(broken));
    }
    this.#environment.resized(this);
    if (this.tick === broken.tick) return this.#environment.touch(this);
    this.forget();
    this.swap(this.loaded, this.#status);
  }
}

function rowsIn({ state }: Simulation): number {
  let rows = 0;
  for (const { count } of state.tables.values()) rows += count;
  return rows;
}

function outlineOf({ simulation, tick, history, isPlayback }: Timeline): Outline {
  const { tickRate, seed, creatureCount, plugins } = simulation;
  const outline = { tick, time: tick / tickRate, tickRate, seed, creatureCount, plugins };
  return { ...outline, oldestTick: history.oldestTick, ...(isPlayback && { lastTick: history.newest.end }) };
}
