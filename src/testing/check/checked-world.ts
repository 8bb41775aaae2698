import { messageOf, WildtickError } from '../../core/errors.ts';
import type { CommandResult } from '../../core/plugin/context.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { AnyEvent } from '../../core/runtime/event-outbox.ts';
import type { AfterTurn } from '../../core/runtime/scheduler.ts';
import type { Simulation } from '../../core/simulation.ts';
import { ownerOf, placeOf, formatValue } from '../compare-snapshots.ts';
import type { TickTrace } from '../difference.ts';
import { checkError } from './check-error.ts';
import { StateCopy } from './state-copy.ts';
import { rangeScan } from './ranges.ts';

const LONGEST_COMMAND = 300;

/** A command as it appears in a message. */
function formatCommand(command: AnyCommand): string {
  const text = JSON.stringify(command);
  return text.length > LONGEST_COMMAND ? `${text.slice(0, LONGEST_COMMAND)}…` : text;
}

/** Does some work, and turns the failure of a hook into a fault. `occasion` says what led to it. */
export function catchingCrashes<Result>(occasion: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WildtickError) || error.code !== 'plugin_failed') throw error;
    const { plugin = 'world', hook, tick = 0 } = error.details;
    throw checkError(
      { plugin, hook, tick },
      `it crashes in ${hook}${occasion}: ${messageOf(error.cause)}`,
      error.cause,
    );
  }
}

/** A world under check. It throws for every fault that shows in one world by itself. */
export class CheckedWorld {
  readonly simulation: Simulation;
  readonly #plugin: string;
  readonly #scan: ReturnType<typeof rangeScan>;
  /** Before a tick, a command or a query. */
  readonly #before: StateCopy;
  /** After each turn of a tick. That of `world` also serves after a command or a query. */
  readonly #turns: ReadonlyMap<string, StateCopy>;
  #lastCommand: AnyCommand | undefined;

  constructor(simulation: Simulation, plugin: string) {
    this.simulation = simulation;
    this.#plugin = plugin;
    this.#scan = rangeScan(simulation);
    this.#before = new StateCopy(simulation);
    const turns = [...simulation.config.plugins.map(({ name }) => name), 'world'];
    this.#turns = new Map(turns.map((turn) => [turn, new StateCopy(simulation)]));
    this.#assertRanges('world', simulation.tick, () => 'when the world is made');
    simulation.takeEvents();
  }

  /** How it is now. The next call or tick reuses the copy. */
  now(): StateCopy {
    return this.#turns.get('world')!.take();
  }

  /** One tick. It keeps what each turn left, for `lastTrace`. */
  trace(): { end: StateCopy; events: AnyEvent[] } {
    this.#before.take();
    this.advance((turn) => this.#turns.get(turn)!.take());
    return { end: this.#turns.get('world')!, events: this.simulation.takeEvents().events };
  }

  lastTrace(): TickTrace {
    return [['', this.#before] as const, ...this.#turns].map(([turn, frame]) => ({ turn, frame: frame.toData() }));
  }

  /** One tick. */
  advance(afterTurn?: AfterTurn): void {
    const { simulation } = this;
    const tick = simulation.tick + 1;
    const last = this.#lastCommand;
    this.#lastCommand = undefined;
    const history = last ? ` (the last command was ${formatCommand(last)})` : '';
    const rowChanges = this.#rowChanges();
    const check = (turn: string): void => {
      afterTurn?.(turn);
      if (turn !== 'world') this.#assertRanges(turn, tick, () => `after its step${history}`);
      else if (this.#rowChanges() !== rowChanges)
        this.#assertRanges(turn, tick, () => `after spawns and removals${history}`);
    };
    catchingCrashes(history, () => simulation.advance(check));
  }

  send(command: AnyCommand): { result: CommandResult; events: AnyEvent[] } {
    const { simulation } = this;
    const { tick } = simulation;
    const plugin = ownerOf(command.type);
    const text = formatCommand(command);
    const before = this.#before.take();
    simulation.takeEvents();
    const result = catchingCrashes(` on the valid command ${text}`, () => simulation.apply([command])[0]!);
    const { events } = simulation.takeEvents();
    this.#lastCommand = command;
    this.#assertRanges(plugin, tick, () => `after the valid command ${text}`);
    if (result.ok) return { result, events };

    const place = { plugin, tick, hook: command.type };
    if (result.code === 'not_implemented' && plugin === this.#plugin) {
      throw checkError(place, `it declares ${command.type}, but has no handler for it. Add one under commands.`);
    }
    const change = before.mismatch(this.now());
    const effect = change
      ? `changes ${placeOf(change)} from ${formatValue(change.a)} to ${formatValue(change.b)}`
      : events[0] && `emits ${events[0].type}`;
    if (!effect) return { result, events };
    const advice = 'A handler must refuse before it writes, draws, sends or emits.';
    throw checkError({ ...change, ...place }, `it ${effect} and then refuses ${text}. ${advice}`);
  }

  /** The answers to some queries of the plugin, and then its reports. */
  read(queries: readonly AnyCommand[]): unknown[] {
    const { simulation } = this;
    const plugin = this.#plugin;
    const answers: unknown[] = queries.map((query) => {
      const answer = this.#read(query.type, `the query ${formatCommand(query)}`, () => simulation.query(query));
      if (answer.ok || answer.code !== 'not_implemented') return answer;
      throw checkError(
        { plugin, tick: simulation.tick, hook: query.type },
        `it declares ${query.type}, but has no handler for it. Add one under queries.`,
      );
    });
    if (!simulation.schema.reports.some(({ name }) => ownerOf(name) === plugin)) return answers;
    const reports = this.#read('report', 'its report', () => simulation.report([plugin]))[plugin];
    if (!reports)
      throw checkError({ plugin, tick: simulation.tick }, 'it declares reports, but has no hook report. Add one.');
    return [...answers, reports];
  }

  /** A snapshot, which also shows whether all of the world can be saved. */
  snapshot(): Uint8Array {
    try {
      return this.simulation.snapshot();
    } catch (error) {
      if (!(error instanceof WildtickError) || error.code !== 'invalid_plugin') throw error;
      throw checkError({ plugin: this.#plugin, tick: this.simulation.tick, ...error.details }, error.message);
    }
  }

  #read<Answer>(hook: string, what: string, ask: () => Answer): Answer {
    const { simulation } = this;
    const before = this.#before.take();
    const answer = catchingCrashes(` on ${what}`, ask);
    const change = before.mismatch(this.now());
    if (!change) return answer;
    const effect = `changes ${placeOf(change)} from ${formatValue(change.a)} to ${formatValue(change.b)}`;
    throw checkError(
      { ...change, plugin: this.#plugin, tick: simulation.tick, hook },
      `${what} ${effect}. Queries and reports only read.`,
    );
  }

  /** A number that rises with each creature or thing that comes or goes. Without any, the core's turn writes nothing. */
  #rowChanges(): number {
    const { nextId, nextThingId, tables } = this.simulation.state;
    let rowChanges = 2 * (nextId + nextThingId);
    for (const { count } of tables.values()) rowChanges -= count;
    return rowChanges;
  }

  #assertRanges(actor: string, tick: number, when: () => string): void {
    const bad = this.#scan();
    if (!bad) return;
    const plugin = [actor, ownerOf(bad.field)].find((name) => name !== 'world') ?? this.#plugin;
    throw checkError({ ...bad, plugin, tick }, `${bad.problem}, ${when()}.`);
  }
}
