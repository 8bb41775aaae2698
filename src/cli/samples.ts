// A run as a series of samples, and those as the text of CSV and JSON Lines.
import { decoderOf, rowsOf, thingRowsOf } from '../core/read/column-batch.ts';
import type { FilteredView } from '../core/read/filtered-view.ts';
import type { Filters } from '../core/read/filters.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Simulation } from '../core/simulation.ts';
import { csvLine, type Cell } from '../text/csv.ts';
import type { Steppable } from './loaders/scenario-or-recording.ts';

/** A world after the commands of one tick. It holds until the next sample is asked for. */
export interface Sample {
  readonly simulation: Simulation;
  readonly view: FilteredView;
  /** The first sample of this simulation. A recording's change of scenario brings another. */
  readonly isFirst: boolean;
  /** Since the last sample. */
  readonly events: readonly AnyEvent[];
  readonly missed: number;
}

export interface Sampling {
  readonly ticks: number;
  readonly every: number;
  readonly filtersFor: (simulation: Simulation) => Filters;
  readonly onTick: (done: number) => void;
}

/** Bounds the memory of a sample, however far apart samples are. */
const MAX_EVENTS = 100_000;

/** The first tick, each `every`th after it, and the last. */
export function* samplesOf(run: Steppable, { ticks, every, filtersFor, onTick }: Sampling): Generator<Sample> {
  let last: Sample | undefined;
  let events: AnyEvent[] = [];
  let missed = 0;
  for (let done = 0; ; done++) {
    const before = run.simulation;
    run.finishTick();
    const { simulation } = run;
    for (const taken of [before.takeEvents(), simulation.takeEvents()]) {
      const kept = taken.events.slice(0, MAX_EVENTS - events.length);
      events.push(...kept);
      missed += taken.missed + taken.events.length - kept.length;
    }
    if (done % every === 0 || done === ticks) {
      const isFirst = last?.simulation !== simulation;
      last = {
        simulation,
        view: isFirst ? simulation.select(filtersFor(simulation)) : last!.view,
        isFirst,
        events,
        missed,
      };
      yield last;
      [events, missed] = [[], 0];
    }
    if (done === ticks) return;
    run.advance();
    onTick(done + 1);
  }
}

/** A line for each sample, shaped like a frame of the JSON stream. */
export function* jsonLinesOf(samples: Iterable<Sample>): Generator<string> {
  for (const {
    simulation: { tick, time },
    view,
    events,
    missed,
  } of samples) {
    yield `${JSON.stringify({ tick, time, creatures: rowsOf(view.creatures()), things: thingRowsOf(view.things()), events, missed })}\n`;
  }
}

const ROWS_AT_ONCE = 1000;

/** A row for each creature in each sample. A field that the world lacks at that tick is left empty. */
export function* csvOf(samples: Iterable<Sample>, names: readonly string[]): Generator<string> {
  yield csvLine(['tick', 'time', ...names]);
  for (const {
    simulation: { tick, time },
    view,
  } of samples) {
    const { fields, columns } = view.creatures();
    const cells = names.map((name): ((row: number) => unknown) => {
      const place = fields.findIndex((field) => field.name === name);
      const decode = fields[place] && decoderOf(fields[place]);
      return (row) => decode?.(columns[place]![row]!);
    });
    for (let first = 0; first < columns[0]!.length; first += ROWS_AT_ONCE) {
      const length = Math.min(ROWS_AT_ONCE, columns[0]!.length - first);
      yield Array.from({ length }, (_, n) =>
        csvLine([tick, time, ...(cells.map((cell) => cell(first + n)) as Cell[])]),
      ).join('');
    }
  }
}
