import { messageOf } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import { canRun, versionOf } from '../core/plugin/declaration.ts';
import type { AnyCommand } from '../core/runtime/command-registry.ts';
import type { AfterTurn } from '../core/runtime/scheduler.ts';
import { quote } from '../core/schema/messages.ts';
import { Simulation, type Admit } from '../core/simulation.ts';
import { CORE_VERSION } from '../core/snapshot/snapshot-data.ts';
import { HistoryError } from './errors.ts';
import { applying, type Work } from './work.ts';
import type { Entry, Segment } from './history.ts';

interface ReplayerOptions {
  /** The place in the list of the segment to start from. */
  readonly from?: number;
  readonly admit?: Admit | undefined;
  /** Lets a plugin have gained or lost a field under the same version. Hashes cover fields, so they then go unchecked. */
  readonly isLenient?: boolean;
}

/** What can no longer run the version that wrote a segment, in words. A plugin that is missing has none. */
export function changedVersions({ versions }: Segment, catalog: Catalog): string[] {
  return Object.entries(versions).flatMap(([id, then]) => {
    const plugin = catalog.plugins.get(id);
    const now = id === 'world' ? CORE_VERSION : plugin ? versionOf(plugin) : then;
    const isKept = id === 'world' ? then <= now : !plugin || canRun(plugin, then);
    return isKept ? [] : [`${id === 'world' ? 'the core' : quote(id)} went from version ${then} to ${now}`];
  });
}

/** Lives through some segments again, tick by tick, and checks each hash on the way. */
export class Replayer {
  /** The world at the present tick. A change of scenario puts another in its place. */
  simulation!: Simulation;
  /** The last tick at which a hash matched. */
  checkedTick!: number;
  readonly #segments: readonly Segment[];
  readonly #catalog: Catalog;
  readonly #options: ReplayerOptions;
  #at: number;
  /** How many entries of this segment's log are done. */
  #played = 0;
  #canCompare = true;

  constructor(segments: readonly Segment[], catalog: Catalog, options: ReplayerOptions = {}) {
    this.#segments = segments;
    this.#catalog = catalog;
    this.#options = options;
    this.#at = options.from ?? 0;
    this.#restore();
  }

  get lastTick(): number {
    return this.#segments[this.#segments.length - 1]!.end;
  }

  /** Whether all of the last tick is done too. */
  get isAtEnd(): boolean {
    return this.simulation.tick === this.lastTick && this.#at === this.#segments.length - 1 && !this.#nextEntry();
  }

  /** Does the rest of this tick and steps to the next. At the last tick it does only the first, and returns false. */
  next(afterTurn?: AfterTurn): boolean {
    this.finishTick();
    if (this.simulation.tick === this.lastTick) return false;
    this.simulation.advance(afterTurn);
    const entry = this.#nextEntry();
    if (entry && 'hash' in entry) this.#check(entry.hash);
    return true;
  }

  /** Carries out the commands and the changes of scenario of the present tick. */
  finishTick(): void {
    for (const work = this.finishingTick(); !work.next().done;);
  }

  /** Like `finishTick`, for the clock. */
  *finishingTick(): Work<void> {
    for (;;) {
      for (let entry = this.#nextEntry(); entry; entry = this.#nextEntry()) {
        if ('hash' in entry) this.#check(entry.hash);
        else yield* this.#apply(entry.commands);
      }
      if (this.simulation.tick < this.#segment.end || this.#at === this.#segments.length - 1) return;
      this.#at++;
      this.#played = 0;
      if (this.#segment.after === 'change' || !this.#canCompare) this.#restore();
      else this.#compare(this.#segment.hash);
      yield;
    }
  }

  /** Goes on to where the world first reached `tick`. The events on the way are dropped. */
  *playTo(tick: number): Work<void> {
    while (this.simulation.tick < tick) {
      yield* this.finishingTick();
      if (!this.next()) break;
      this.simulation.takeEvents();
      yield;
    }
    this.simulation.takeEvents();
  }

  /** The segments without all that has not been played yet. */
  past(): Segment[] {
    const segment = this.#segment;
    const { tick } = this.simulation;
    const isWhole = this.#played === segment.log.length && tick === segment.end;
    const last = isWhole ? segment : { ...segment, log: segment.log.slice(0, this.#played), end: tick };
    return [...this.#segments.slice(0, this.#at), last];
  }

  get #segment(): Segment {
    return this.#segments[this.#at]!;
  }

  #nextEntry(): Entry | undefined {
    const entry = this.#segment.log[this.#played];
    return entry?.tick === this.simulation.tick ? entry : undefined;
  }

  #restore(): void {
    const { snapshot, tick, hash } = this.#segment;
    const changes = changedVersions(this.#segment, this.#catalog);
    if (changes.length > 0) {
      const problem = `Since tick ${tick} was recorded, ${changes.join(' and ')}, so it cannot be replayed.`;
      throw new HistoryError(
        'version_changed',
        `${problem} Use the versions that recorded it, or give the plugin an oldestVersion.`,
        { tick },
      );
    }
    this.simulation = Simulation.restore(snapshot, this.#catalog, this.#options.admit, 'saved');
    this.checkedTick ??= tick;
    if (this.simulation.tick !== tick) throw this.#mismatch(`the snapshot was to be of tick ${tick}`);
    this.#canCompare = !this.#options.isLenient || this.simulation.hash() === hash;
    if (!this.#options.isLenient) this.#compare(hash);
  }

  *#apply(commands: string): Work<void> {
    this.#played++;
    yield* applying(this.simulation, this.#commandsIn(commands));
    yield;
  }

  #check(hash: string): void {
    this.#played++;
    if (this.#canCompare) this.#compare(hash);
  }

  #commandsIn(json: string): AnyCommand[] {
    try {
      return (JSON.parse(json) as unknown[]).map((command) => this.simulation.check(command));
    } catch (error) {
      throw this.#mismatch(`a recorded command is refused (${messageOf(error)})`);
    }
  }

  #compare(recorded: string): void {
    const hash = this.simulation.hash();
    if (hash !== recorded) throw this.#mismatch(`the hash is ${hash}, and ${recorded} was recorded`);
    this.checkedTick = this.simulation.tick;
  }

  #mismatch(problem: string): HistoryError {
    const { tick } = this.simulation;
    const since = this.checkedTick < tick ? ` It still matched at tick ${this.checkedTick}.` : '';
    const cause = 'A plugin has changed without a new version, or keeps state outside the world.';
    return new HistoryError('replay_mismatch', `The replay differs at tick ${tick}: ${problem}.${since} ${cause}`, {
      tick,
    });
  }
}
