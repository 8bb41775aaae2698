import type { Catalog } from '../core/catalog.ts';
import type { AnyCommand } from '../core/command-list.ts';
import type { CommandResult } from '../core/context.ts';
import type { AfterTurn } from '../core/scheduler.ts';
import type { Admit, Simulation } from '../core/simulation.ts';
import type { Work } from './clock.ts';
import { HostError } from './errors.ts';
import { History, segmentOf, type Segment } from './history.ts';
import type { HostLimits } from './limits.ts';
import { Player } from './player.ts';

export interface Rules {
  readonly catalog: Catalog;
  readonly limits: HostLimits;
  /** Is asked of each snapshot in a recording, because that comes from outside. */
  readonly vet: Admit;
}

/**
 * A simulation and the history that led to it. While it plays a recording, the history reaches into its future too.
 * That future is dropped at the first command or change that is not the recording's.
 */
export class Timeline {
  history: History;
  /** The last whole tick, also once the simulation has failed. */
  tick: number;
  #simulation: Simulation;
  #playback: Player | undefined;
  readonly #rules: Rules;

  private constructor(simulation: Simulation, segments: readonly Segment[], rules: Rules, playback?: Player) {
    this.history = new History(segments, rules.limits);
    this.tick = simulation.tick;
    this.#simulation = simulation;
    this.#playback = playback;
    this.#rules = rules;
  }

  /** One without a past. */
  static start(simulation: Simulation, rules: Rules): Timeline {
    return new Timeline(simulation, [segmentOf(simulation, 'tick')], rules);
  }

  /** At the end of some segments. */
  static *resume(segments: readonly Segment[], rules: Rules): Work<Timeline> {
    const player = new Player(segments, rules.catalog, { from: segments.length - 1, isLenient: true });
    yield* player.playTo(Infinity);
    return new Timeline(player.simulation, segments, rules);
  }

  /** Playing a recording, from one of its ticks on. */
  static *play(segments: readonly Segment[], tick: number, rules: Rules): Work<Timeline> {
    const player = yield* seek(segments, tick, rules.catalog, rules.vet);
    if (tick === player.lastTick) player.finishTick();
    return new Timeline(player.simulation, segments, rules, player);
  }

  get simulation(): Simulation {
    return this.#simulation;
  }

  get isPlayback(): boolean {
    return this.#playback !== undefined;
  }

  advance(afterTurn: AfterTurn): void {
    const playback = this.#playback;
    if (playback && this.tick < playback.lastTick) {
      playback.next(afterTurn);
      if (playback.simulation.tick === playback.lastTick) playback.finishTick();
      this.#simulation = playback.simulation;
    } else {
      this.#branch();
      this.#simulation.advance(afterTurn);
      this.history.noteTick(this.#simulation);
    }
    this.tick++;
  }

  apply(commands: readonly AnyCommand[]): CommandResult[] {
    this.#branch();
    const results = this.#simulation.apply(commands);
    this.history.noteCommands(this.#simulation, commands);
    return results;
  }

  /** Goes on with a fork of the present simulation. */
  change(fork: Simulation): void {
    this.#branch();
    this.history.noteChange(this.#simulation, fork);
    this.#simulation = fork;
  }

  checkpoint(): void {
    if (!this.#playback) this.history.checkpoint(this.#simulation);
  }

  /** All of it, as it goes into a recording. */
  recorded(): readonly Segment[] {
    return this.#playback ? this.history.segments : this.history.sealed(this.#simulation);
  }

  /** A player where the world first reached `tick`. The tick is checked at once, and nothing later disturbs the work. */
  seek(tick: number): Work<Player> {
    this.#checkKept(tick);
    return seek(this.history.segments, tick, this.#rules.catalog);
  }

  *rewound(tick: number): Work<Timeline> {
    this.#checkKept(tick);
    if (this.#playback) return yield* Timeline.play(this.history.segments, tick, this.#rules);
    const player = yield* this.seek(tick);
    return new Timeline(player.simulation, player.past(), this.#rules);
  }

  /** The last whole state of a simulation that has failed. */
  *rebuilt(): Work<Timeline> {
    const { segments } = this.history;
    try {
      return yield* this.#playback ? this.rewound(this.tick) : Timeline.resume(segments, this.#rules);
    } catch {
      // A plugin that fails by chance can fail the replay too. A checkpoint needs none.
      const from = segments.findLastIndex(({ tick }) => tick <= this.tick);
      const player = new Player(segments, this.#rules.catalog, { from, isLenient: true });
      return new Timeline(player.simulation, player.past(), this.#rules);
    }
  }

  #checkKept(tick: number): void {
    const { oldestTick, newest } = this.history;
    if (tick >= oldestTick && tick <= newest.end) return;
    const problem =
      tick > newest.end
        ? `The world has not reached tick ${tick}. Give at most ${newest.end}.`
        : `Tick ${tick} is not kept: the world's oldestTick is ${oldestTick}. Give at least that.`;
    throw new HostError('tick_not_kept', `tick: ${problem}`, { path: ['tick'] });
  }

  #branch(): void {
    if (!this.#playback) return;
    this.history = new History(this.#playback.past(), this.#rules.limits);
    this.#playback = undefined;
  }
}

function* seek(segments: readonly Segment[], tick: number, catalog: Catalog, admit?: Admit): Work<Player> {
  const from = segments.findLastIndex((start) => start.tick < tick || (start.tick === tick && start.after === 'tick'));
  const player = new Player(segments, catalog, { from: Math.max(0, from), admit, isLenient: true });
  yield* player.playTo(tick);
  return player;
}
