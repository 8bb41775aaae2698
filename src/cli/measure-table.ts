// What `export --measure` writes: a row of measures for each sample of one run.
import type { Simulation } from '../core/simulation.ts';
import { MeasureCollector } from '../sweep/measure-collector.ts';
import { measureOf } from '../sweep/measures.ts';
import type { Cell } from '../text/csv.ts';
import type { Table } from '../text/table.ts';
import type { Steppable } from './loaders/scenario-or-recording.ts';
import { TIME_COLUMNS, ticksOf, type Sampling } from './samples.ts';

interface MeasureRequest {
  readonly measures: readonly string[];
  readonly species?: readonly string[] | undefined;
}

/** No creature has this id. */
const NOBODY = 'id=0';

/** Why a world has no such measure, if it has not. */
export function measureError(measure: string, { schema }: Simulation): Error | undefined {
  try {
    measureOf(measure, schema, []);
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

/** Plugins and species may come and go in a recording, so it measures what this world has. */
function collectorOf(
  world: Simulation,
  { measures, species }: MeasureRequest,
  earlier?: MeasureCollector,
): MeasureCollector {
  const present = species?.filter((name) => world.config.vocabulary.species.includes(name));
  const where = present ? [present.length > 0 ? `species=${present.join('|')}` : NOBODY] : [];
  return new MeasureCollector(
    world,
    { measure: measures.filter((name) => !measureError(name, world)), where },
    earlier,
  );
}

function* rowsOf(run: Steppable, sampling: Sampling, asked: MeasureRequest): Generator<Cell[]> {
  let world: Simulation | undefined;
  let collector: MeasureCollector | undefined;
  for (const { isSampled } of ticksOf(run, sampling)) {
    collector?.observe();
    if (!collector || world !== run.simulation) collector = collectorOf((world = run.simulation), asked, collector);
    if (!isSampled) continue;
    const { columns } = collector;
    const values = collector.sample().map((value) => (Number.isNaN(value) ? null : value));
    yield [world.tick, world.time, ...asked.measures.map((name) => values[columns.indexOf(name)] ?? null)];
  }
}

export function measureTableOf(run: Steppable, sampling: Sampling, asked: MeasureRequest): Table {
  const columns = [...TIME_COLUMNS, ...asked.measures.map((name) => ({ name, type: 'number' as const }))];
  return { columns, rows: rowsOf(run, sampling, asked) };
}
