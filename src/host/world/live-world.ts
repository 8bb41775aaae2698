import { WildtickError } from '../../core/errors.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { Json } from '../../core/schema/json.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { Timeline, TimelineOptions } from '../../history/timeline.ts';
import type { Change, ControlRequest, Log, Sender, Status, Upgrade, Watcher, WorldInfo } from '../contract.ts';
import { faultOf, type Fault, type HostError } from '../errors.ts';
import { TickSchedule, type Clock, type Task, type Work } from './clock.ts';
import { EventBuffer } from './event-buffer.ts';
import { HeldInputs } from './held-inputs.ts';
import { IdempotencyCache } from './idempotency-cache.ts';
import { ReadBarrier } from './read-barrier.ts';
import { TickProfiler, type Totals } from './tick-profiler.ts';
import { WriteQueue } from './write-queue.ts';

/** What a world needs of the place where it lives. */
export interface WorldEnvironment extends TimelineOptions {
  readonly clock: Clock;
  readonly totals: Totals;
  readonly log: Log | undefined;
  /** No world runs while its ticks could not be stored. */
  readonly isHalted: boolean;
  /** Hears that a world has something new to store. */
  touch(world: LiveWorld): void;
  /** Hears that a world may take more memory than before. */
  makeRoom(): void;
}

/** The part of a world's info that its timeline gives. */
type Outline = Omit<WorldInfo, 'id' | 'status' | 'epoch' | 'speed' | 'error' | 'upgrade'>;

const NO_OUTLINE: Outline = { tick: 0, time: 0, tickRate: 60, seed: 0, creatureCount: 0, plugins: [], oldestTick: 0 };

/** A world under its id. Simulations come and go, each with a new epoch; its watchers and its `seq` stay. */
export class LiveWorld implements Task {
  readonly id: string;
  readonly feed: EventBuffer;
  readonly queue: WriteQueue;
  readonly watchers = new Set<Watcher>();
  /** None if it was stored and cannot load. `outline` then says what is known of it. */
  timeline: Timeline | undefined;
  outline = NO_OUTLINE;
  status: Status = 'paused';
  speed = 1;
  epoch = 0;
  error: Fault | undefined;
  upgrade: Upgrade | undefined;
  claims = new HeldInputs();
  replies = new IdempotencyCache();
  /** What the next reset starts from, if the scenario has been revised. It is not stored. */
  revision: Json | undefined;
  meter: TickProfiler;
  lagMs = 0;
  /** The `seq` after which the next step's events start. */
  reported = 0;
  /** From a failure of a hook or of the store until a whole, stored state is back. */
  recovering: Promise<void> | undefined;
  readonly #environment: WorldEnvironment;
  readonly #pace = new TickSchedule();
  readonly #barrier = new ReadBarrier();

  constructor(id: string, home: WorldEnvironment) {
    this.id = id;
    this.feed = new EventBuffer(home.limits.maxKeptEvents);
    this.queue = new WriteQueue(home.clock, home.limits);
    this.meter = new TickProfiler(home.totals);
    this.#environment = home;
  }

  /** Its timeline. Throws if it has none. */
  get loaded(): Timeline {
    if (this.timeline) return this.timeline;
    throw this.failure('Mend that and restart the server, or delete or replace the world.');
  }

  get simulation(): Simulation {
    return this.loaded.simulation;
  }

  get dueAt(): number {
    return this.queue.isFree && !this.#environment.isHalted ? this.#pace.dueAt : Infinity;
  }

  /** What a reader of its state has to wait for, if anything. */
  get unsettled(): Promise<void> | undefined {
    return this.recovering ?? this.#barrier.opening;
  }

  info(): WorldInfo {
    const { id, status, epoch, speed, error, upgrade } = this;
    const outline = this.timeline ? outlineOf(this.timeline) : this.outline;
    return { id, status, epoch, ...outline, speed, ...(error && { error }), ...(upgrade && { upgrade }) };
  }

  failure(fix = 'Rewind or reset it, or replace the plugin.'): WildtickError {
    return new WildtickError('world_failed', `The world "${this.id}" has failed. ${this.error?.message} ${fix}`);
  }

  /** One tick of running freely. */
  act(now: number): void {
    const lag = this.#pace.beat(now);
    this.lagMs += lag;
    this.#environment.totals.lagMs += lag;
    const work = this.#runTick();
    // A recording's long batch goes on as a write, so that no other gets in between. A cut is reported by its cause.
    if (!work.next().done) this.queue.run(() => work).catch(() => {});
  }

  *advance(): Work<void> {
    const timeline = this.loaded;
    const { simulation, history } = timeline;
    const { segments } = history;
    try {
      const work = timeline.advance(this.meter);
      yield* timeline.isPlayback ? this.#barrier.around(work) : work;
    } catch (error) {
      throw this.#fail(error);
    }
    this.feed.add(simulation.takeEvents());
    this.#fit(timeline.history.segments !== segments);
    if (timeline.simulation !== simulation) this.swap(timeline);
    this.#changed('tick');
  }

  *apply(commands: readonly AnyCommand[], sender?: Sender): Work<CommandResult[]> {
    if (this.status === 'failed') throw this.failure();
    if (commands.length === 0) return [];
    const timeline = this.loaded;
    const { simulation } = timeline;
    const { segments } = timeline.history;
    const { creatureCount } = simulation;
    const mayClaim = sender !== undefined || !this.claims.isEmpty;
    const claims = mayClaim ? commands.map((command) => simulation.claimOf(command)) : [];
    let results: CommandResult[];
    try {
      const work = timeline.apply(commands);
      results = yield* commands.length > 1 ? this.#barrier.around(work) : work;
    } catch (error) {
      throw this.#fail(error);
    }
    claims.forEach((claim, n) => claim && results[n]!.ok && this.claims.note(claim, sender));
    this.feed.add(simulation.takeEvents());
    this.#fit(timeline.history.segments !== segments || simulation.creatureCount > creatureCount);
    this.#changed('commands');
    return results;
  }

  control({ status, speed = this.speed }: ControlRequest): void {
    if (!this.timeline || (this.status === 'failed' && status)) throw this.failure();
    this.speed = speed;
    this.#setStatus(status ?? this.status);
    this.#changed('status');
  }

  /** Starts over, as a new world. */
  start(timeline: Timeline): void {
    this.claims = new HeldInputs();
    this.upgrade = this.revision = undefined;
    this.speed = 1;
    this.lagMs = 0;
    this.forget();
    this.swap(timeline, 'paused');
  }

  /** Drops the events and the replies of a past that no longer holds. */
  forget(): void {
    this.feed.clear();
    this.reported = this.feed.seq;
    this.replies = new IdempotencyCache();
    this.#pace.stop();
  }

  /** Begins an epoch. A world that had failed is paused. */
  swap(timeline: Timeline, status: Status = this.status === 'running' ? 'running' : 'paused'): void {
    this.timeline = timeline;
    this.epoch++;
    if (status !== 'failed') this.error = undefined;
    this.meter = new TickProfiler(this.#environment.totals);
    this.feed.add(timeline.simulation.takeEvents());
    this.#setStatus(status);
    this.#fit(true);
    this.#changed('epoch');
  }

  /** Leaves it listed as failed, with nothing to read or to store. */
  abandon(error: Fault, outline: Outline = this.outline): void {
    this.timeline = undefined;
    this.outline = outline;
    this.error = error;
    this.#setStatus('failed');
    this.#environment.log?.error({ world: this.id, code: error.code }, `The world cannot load. ${error.message}`);
    this.tell('deleted');
  }

  /** Makes readers wait until some work that puts its state right has ended, whichever way. */
  recoverBy(work: Promise<void>): void {
    const end = (): void => {
      if (this.recovering !== mending) return;
      this.recovering = undefined;
      this.tell('status');
    };
    const mending = (this.recovering = work.then(end, end));
    this.#barrier.open();
  }

  /** Ends its writes for good, and the reads that wait for one. */
  stop(error: HostError): void {
    this.queue.interrupt(error);
    this.#barrier.cutOff(error);
    this.#environment.clock.remove(this);
  }

  dropOldest(): void {
    const { history } = this.loaded;
    history.trim(history.bytes - 1);
    this.#environment.touch(this);
  }

  tell(change: Change): void {
    for (const watcher of this.watchers) {
      try {
        watcher(change);
      } catch (error) {
        this.#environment.log?.error({ world: this.id, err: error }, 'A watcher threw.');
      }
    }
    if (change === 'deleted') this.watchers.clear();
  }

  *#runTick(): Work<void> {
    try {
      yield* this.advance();
    } catch {
      return; // Its status says so, and nobody is waiting to be told.
    }
    this.reported = this.feed.seq;
    const { isPlayback, tick, history } = this.loaded;
    if (isPlayback && tick === history.newest.end) this.control({ status: 'paused' });
  }

  #changed(change: Change): void {
    this.#environment.touch(this);
    if (this.watchers.size > 0) this.tell(change);
  }

  #setStatus(status: Status): void {
    this.status = status;
    if (status === 'running') {
      this.#pace.start(1000 / (this.simulation.tickRate * this.speed));
      this.#environment.clock.add(this);
    } else {
      this.#pace.stop();
      this.#environment.clock.remove(this);
    }
  }

  #fit(hasGrown: boolean): void {
    const { history, isPlayback } = this.loaded;
    if (!isPlayback) history.trim(this.#environment.limits.maxHistoryBytes);
    if (hasGrown) this.#environment.makeRoom();
  }

  /** The columns may hold half a tick now, so readers wait while the last whole one is replayed. */
  #fail(thrown: unknown): unknown {
    const error = (this.error = faultOf(thrown));
    this.#setStatus('failed');
    this.#environment.touch(this);
    this.#environment.log?.error({ world: this.id, code: error.code, err: thrown }, error.message);
    this.recoverBy(this.queue.runNext(() => this.#rebuild(error)));
    return thrown;
  }

  *#rebuild(error: Fault): Work<void> {
    const broken = this.loaded;
    try {
      this.timeline = yield* broken.rebuilt();
    } catch {
      return this.abandon(error, outlineOf(broken));
    }
    if (this.timeline.tick === broken.tick) return this.#environment.touch(this);
    this.forget();
    this.swap(this.timeline, 'failed');
  }
}

function outlineOf({ simulation, tick, history, isPlayback }: Timeline): Outline {
  const { tickRate, seed, creatureCount, plugins } = simulation;
  const outline = { tick, time: tick / tickRate, tickRate, seed, creatureCount, plugins };
  return { ...outline, oldestTick: history.oldestTick, ...(isPlayback && { lastTick: history.newest.end }) };
}
