// A run as a series of samples, and those as a table of creatures or as JSON Lines.
import { decoderOf, rowsOf, thingRowsOf, type ColumnBatch } from '../core/read/column-batch.ts';
import type { FilteredView } from '../core/read/filtered-view.ts';
import type { Filters } from '../core/read/filters.ts';
import type { AnyEvent } from '../core/runtime/event-outbox.ts';
import type { Simulation } from '../core/simulation.ts';
import type { Cell } from '../text/csv.ts';
import type { Table, TableColumn } from '../text/table.ts';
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
  readonly onTick: (done: number) => void;
  readonly note: (message: string) => void;
}

/** Bounds the memory of a sample, however far apart samples are. */
const MAX_EVENTS = 100_000;

export const TIME_COLUMNS: readonly TableColumn[] = [
  { name: 'tick', type: 'integer' },
  { name: 'time', type: 'number' },
];

/**
 * Steps a run, and yields after the commands of each tick, which were given to the world `before`. The first tick is
 * sampled, each `every`th after it, and the last.
 */
export function* ticksOf(
  run: Steppable,
  { ticks, every, onTick, note }: Sampling,
): Generator<{ before: Simulation; isSampled: boolean }> {
  let stopped: string | undefined;
  for (let done = 0; ; done++) {
    const before = run.simulation;
    run.finishTick();
    const isLast = done === ticks || stopped !== undefined;
    yield { before, isSampled: isLast || done % every === 0 };
    if (stopped !== undefined) note(`The run stopped at tick ${run.simulation.tick}: ${stopped}`);
    if (isLast) return;
    stopped = run.advance();
    onTick(done + 1);
  }
}

export function* samplesOf(
  run: Steppable,
  sampling: Sampling,
  filtersFor: (simulation: Simulation) => Filters,
): Generator<Sample> {
  let last: Sample | undefined;
  let events: AnyEvent[] = [];
  let missed = 0;
  for (const { before, isSampled } of ticksOf(run, sampling)) {
    const { simulation } = run;
    for (const taken of [before.takeEvents(), simulation.takeEvents()]) {
      const kept = taken.events.slice(0, MAX_EVENTS - events.length);
      events.push(...kept);
      missed += taken.missed + taken.events.length - kept.length;
    }
    if (isSampled) {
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

/** The cell of a field in each row of a batch. A field that the batch lacks is left empty. */
function cellsIn({ fields, columns, json }: ColumnBatch, name: string): (row: number) => Cell {
  const place = fields.findIndex((field) => field.name === name);
  const decode = fields[place] && decoderOf(fields[place]);
  if (decode) return (row) => decode(columns[place]![row]!) as Cell;
  const values = json?.find((field) => field.name === name)?.values;
  return (row) => values && JSON.stringify(values[row]);
}

function* creatureRowsOf(
  samples: Iterable<Sample>,
  names: readonly string[],
  note: Sampling['note'],
): Generator<Cell[]> {
  let hasNoted = false;
  for (const { simulation, view } of samples) {
    const { tick, time } = simulation;
    const batch = view.creatures();
    const { length } = batch.columns[0]!;
    if (length === 0 && !hasNoted) {
      note(`At tick ${tick} there is no creature to write. --measure creatureCount gives a row for every sample.`);
      hasNoted = true;
    }
    const cells = names.map((name) => cellsIn(batch, name));
    for (let row = 0; row < length; row++) yield [tick, time, ...cells.map((cell) => cell(row))];
  }
}

/** A row for each creature in each sample. */
export function creatureTableOf(
  samples: Iterable<Sample>,
  fields: readonly TableColumn[],
  note: Sampling['note'],
): Table {
  const names = fields.map(({ name }) => name);
  return { columns: [...TIME_COLUMNS, ...fields], rows: creatureRowsOf(samples, names, note) };
}
