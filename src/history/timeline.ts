import type { Catalog } from '../core/plugin/catalog.ts';
import type { CommandResult } from '../core/plugin/context.ts';
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import type { AfterTurn } from '../core/runtime/scheduler.ts';
import type { Admit, Simulation } from '../core/simulation.ts';
import { HistoryError } from './errors.ts';
import { applying, type Work } from './work.ts';
import { History, holdsAfter, segmentOf, withHolds, type HistoryLimits, type Segment } from './history.ts';
import type { HoldChanges } from './holds.ts';
import { Replayer } from './replayer.ts';

/** Hears when a tick starts, and when each plugin's turn in it ends. */
export interface TickTimer {
  startTick(): void;
  readonly afterTurn: AfterTurn;
}

export interface TimelineOptions {
  readonly catalog: Catalog;
  readonly limits: HistoryLimits;
  /** Is asked of each snapshot in a recording, because that comes from outside. */
  readonly admitSnapshot: Admit;
}

/**
 * A simulation and the history that led to it. While it plays a recording, the history reaches into its future too.
 * That future is dropped at the first command or change that is not the recording's, and that changes something.
 */
export class Timeline {
  history: History;
  /** The last whole tick, also once the simulation has failed. */
  tick: number;
  #simulation: Simulation;
  #playback: Replayer | undefined;
  #isPlayedOut: boolean;
  readonly #options: TimelineOptions;

  private constructor(
    simulation: Simulation,
    segments: readonly Segment[],
    options: TimelineOptions,
    playback?: Replayer,
  ) {
    this.history = new History(segments, options.limits);
    this.tick = simulation.tick;
    this.#simulation = simulation;
    this.#playback = playback;
    this.#isPlayedOut = playback?.isAtEnd ?? false;
    this.#options = options;
  }

  /** One without a past. */
  static start(
    simulation: Simulation,
    options: TimelineOptions,
    holds: ReadonlyMap<string, AnyCommand> = new Map(),
  ): Timeline {
    return new Timeline(simulation, [withHolds(segmentOf(simulation, 'tick'), holds)], options);
  }

  /** At the end of some segments. */
  static *resume(segments: readonly Segment[], options: TimelineOptions): Work<Timeline> {
    const replayer = new Replayer(segments, options.catalog, { from: segments.length - 1, isLenient: true });
    yield* replayer.playTo(Infinity);
    return new Timeline(replayer.simulation, segments, options);
  }

  /** Playing a recording, from one of its ticks on. At the last, `end` says on which side of that tick's commands. */
  static *play(
    segments: readonly Segment[],
    tick: number,
    options: TimelineOptions,
    end: 'before' | 'after',
  ): Work<Timeline> {
    const replayer = yield* seek(segments, tick, options.catalog, options.admitSnapshot);
    if (tick === replayer.lastTick && end === 'after') yield* replayer.finishingTick();
    return new Timeline(replayer.simulation, segments, options, replayer);
  }

  get simulation(): Simulation {
    return this.#simulation;
  }

  /** What sockets hold at present, by the history. They may be long gone. */
  get holds(): ReadonlyMap<string, AnyCommand> {
    return this.#playback ? holdsAfter(this.#playback.past().at(-1)!) : this.history.holds;
  }

  get isPlayback(): boolean {
    return this.#playback !== undefined;
  }

  /** It stands at a recording's last tick, with some of that tick still to be played. */
  get isBeforeEnd(): boolean {
    return this.tick === this.#playback?.lastTick && !this.#isPlayedOut;
  }

  /** One tick, when no recording is being played. Returns the reason if a plugin stops. */
  advance(timer: TickTimer): string | undefined {
    timer.startTick();
    return this.#tickLive(timer);
  }

  /** One tick of its recording, among whose commands it yields. Past the end of that, it is like `advance`. */
  *playTick(timer: TickTimer): Work<string | undefined> {
    const playback = this.#playback!;
    yield* playback.finishingTick();
    this.#simulation = playback.simulation;
    timer.startTick();
    if (!playback.next(timer.afterTurn)) return this.#tickLive(timer);
    if (playback.simulation.tick === playback.lastTick) yield* playback.finishingTick();
    this.#simulation = playback.simulation;
    this.#isPlayedOut = playback.isAtEnd;
    this.tick++;
    return undefined;
  }

  /** The history hears of a batch only when all of it is done. */
  *apply(commands: readonly AnyCommand[], holdsOf?: (results: CommandResult[]) => HoldChanges): Work<CommandResult[]> {
    const simulation = this.#simulation;
    if (this.#playback && simulation.isOutdated) {
      // Commands run under the newest rules, and the recording must go on under its own if they change nothing.
      const trial = simulation.fork();
      const hash = trial.hash();
      const results = yield* applying(trial, commands);
      if (changedNothing(results, trial, hash)) return results;
    }
    if (simulation.isOutdated) this.#goOn();
    const recorded = this.#playback && simulation.hash();
    const results = yield* applying(simulation, commands);
    if (recorded && changedNothing(results, simulation, recorded)) return results;
    this.#branch();
    this.history.noteCommands(simulation, commands, holdsOf?.(results));
    return results;
  }

  /** Goes on with a fork of the present simulation. */
  change(fork: Simulation): void {
    this.#branch();
    this.history.noteChange(this.#simulation.hash(), fork);
    this.#simulation = fork;
  }

  checkpoint(): void {
    if (!this.#playback) this.history.checkpoint(this.#simulation);
  }

  /** All of it, as it goes into a recording. */
  recorded(): readonly Segment[] {
    return this.#playback ? this.history.segments : this.history.sealed(this.#simulation);
  }

  /** A replayer where the world first reached `tick`. The tick is checked at once, and nothing later disturbs the work. */
  seek(tick: number): Work<Replayer> {
    this.#checkKept(tick);
    return seek(this.history.segments, tick, this.#options.catalog);
  }

  *rewound(tick: number): Work<Timeline> {
    this.#checkKept(tick);
    if (this.#playback) return yield* Timeline.play(this.history.segments, tick, this.#options, 'before');
    const replayer = yield* this.seek(tick);
    return new Timeline(replayer.simulation, replayer.past(), this.#options);
  }

  /** The last whole state of a simulation that has failed. */
  *rebuilt(): Work<Timeline> {
    const { segments } = this.history;
    try {
      if (!this.#playback) return yield* Timeline.resume(segments, this.#options);
      return yield* Timeline.play(segments, this.tick, this.#options, this.isBeforeEnd ? 'before' : 'after');
    } catch {
      // A plugin that fails by chance can fail the replay too. A checkpoint needs none.
      const from = segments.findLastIndex(({ tick }) => tick <= this.tick);
      const replayer = new Replayer(segments, this.#options.catalog, { from, isLenient: true });
      return new Timeline(replayer.simulation, replayer.past(), this.#options);
    }
  }

  #tickLive(timer: TickTimer): string | undefined {
    this.#goOn();
    const stopped = this.#simulation.advance(timer.afterTurn);
    this.history.noteTick(this.#simulation);
    this.tick++;
    return stopped;
  }

  #checkKept(tick: number): void {
    const { oldestTick, newest } = this.history;
    if (tick >= oldestTick && tick <= newest.end) return;
    let problem = `Tick ${tick} is not kept: the world's oldestTick is ${oldestTick}. Give at least that.`;
    if (tick > newest.end) problem = `The world has not reached tick ${tick}. Give at most ${newest.end}.`;
    if (oldestTick > newest.end) {
      problem = `No tick is kept, because the commands of tick ${newest.end} have filled the history. Step on, or fork without a tick.`;
    }
    throw new HistoryError('tick_not_kept', problem).at(['tick']);
  }

  /** Only replay uses old rules. Whatever goes on from there does so under the newest, as a new segment. */
  #goOn(): void {
    this.#branch();
    const simulation = this.#simulation;
    if (!simulation.isOutdated) return;
    const hash = simulation.hash();
    simulation.upgrade();
    this.history.noteChange(hash, simulation);
  }

  #branch(): void {
    if (!this.#playback) return;
    this.history = new History(this.#playback.past(), this.#options.limits);
    this.#playback = undefined;
  }
}

/** The hash is asked too, because a handler may write or draw random numbers before it turns a command down. */
function changedNothing(results: readonly CommandResult[], simulation: Simulation, hash: string): boolean {
  return !results.some(({ ok }) => ok) && simulation.hash() === hash;
}

function* seek(segments: readonly Segment[], tick: number, catalog: Catalog, admit?: Admit): Work<Replayer> {
  const from = segments.findLastIndex((start) => start.tick < tick || (start.tick === tick && start.after === 'tick'));
  const replayer = new Replayer(segments, catalog, { from: Math.max(0, from), admit, isLenient: true });
  yield* replayer.playTo(tick);
  return replayer;
}
