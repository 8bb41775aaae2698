import { extname } from 'node:path';
import { Option, type Command } from 'commander';
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { Filters } from '../../core/read/filters.ts';
import { unknownName } from '../../core/schema/messages.ts';
import { Simulation } from '../../core/simulation.ts';
import { mcapOf, type McapTick } from '../../foxglove/mcap.ts';
import { MAX_DRAWN } from '../../foxglove/scene.ts';
import { nanosecondsAt } from '../../foxglove/shapes.ts';
import { descriptionOf } from '../../host/world/observe.ts';
import { csvOf, jsonRowsOf, parquetOf, type Table, type TableColumn } from '../../text/table.ts';
import { CliError } from '../failure.ts';
import { checkOutputs, writeStream } from '../loaders/files.ts';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { withinRecording } from '../loaders/recording-file.ts';
import { choice, pluginOption, seconds, setOption, wholeNumber } from '../options.ts';
import { DEFAULT_SECONDS, loadRun, ticksToRun, type Steppable } from '../loaders/scenario-or-recording.ts';
import { measureTableOf, measureError } from '../measure-table.ts';
import { creatureTableOf, jsonLinesOf, samplesOf, type Sample, type Sampling } from '../samples.ts';
import { startProgress } from '../terminal/progress.ts';
import { note } from '../terminal/text.ts';

const FORMATS = ['mcap', 'csv', 'jsonl', 'parquet'];
const COLUMN_TYPES = {
  number: 'number',
  integer: 'integer',
  flag: 'flag',
  choice: 'text',
  creature: 'integer',
  thing: 'integer',
  json: 'text',
} as const;

interface ExportOptions {
  readonly out?: string;
  readonly format?: string;
  readonly ticks?: number;
  readonly seconds?: number;
  readonly every: number;
  readonly seed?: number;
  readonly set?: readonly string[];
  readonly measure?: string[];
  readonly fields?: string[];
  readonly species?: string[];
  readonly plugin?: readonly string[];
}

/** What a world calls its fields and its species. A plugin's name stands for all of its fields. */
type Names = Readonly<Record<'fields' | 'species', readonly string[]>>;

const list = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
];

/** Adds `wildtick export`. */
export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a run or a recording as MCAP, CSV, JSON Lines or Parquet')
    .argument('<source>', 'a recording, a YAML or JSON file, or a built-in name')
    .option('--out <file>', 'where to write (default: standard output)')
    .option('--format <name>', `${FORMATS.join(', ')} (default: by the file's extension)`, choice(FORMATS))
    .addOption(new Option('--ticks <n>', 'how many ticks to write').argParser(wholeNumber()).conflicts('seconds'))
    .option('--seconds <s>', `how many simulated seconds (default: a recording's, or ${DEFAULT_SECONDS})`, seconds)
    .option('--every <n>', 'how many ticks lie between two samples', wholeNumber(1), 6)
    .option('--seed <n>', "instead of the scenario's seed", wholeNumber())
    .addOption(setOption())
    .addOption(
      new Option('--measure <names>', "a row of a sweep's measures for each sample, instead of the creatures")
        .argParser(list)
        .conflicts('fields'),
    )
    .option('--fields <names>', 'only these fields; not for MCAP', list)
    .option('--species <names>', 'only creatures of these species', list)
    .addOption(pluginOption())
    .action(exportRun);
}

async function exportRun(name: string, options: ExportOptions): Promise<void> {
  const {
    out,
    every,
    format = extname(out ?? '')
      .slice(1)
      .toLowerCase(),
  } = options;
  if (!FORMATS.includes(format))
    throw new CliError(`Give --out a name that ends in .${FORMATS.join(', .')}, or give --format.`);
  if (format === 'mcap' && (options.fields ?? options.measure))
    throw new CliError(
      `--${options.fields ? 'fields' : 'measure'} is for CSV, JSON Lines and Parquet. Leave it out for MCAP.`,
    );
  checkOutputs([out], [name], options);
  const catalog = await loadCatalog(options.plugin);
  const run = (await loadRun(name, catalog, options))();
  const { names, columns } = withinRecording(name, () => scanRun(run, catalog, options.measure ?? []));
  for (const key of ['fields', 'species'] as const) {
    const stray = options[key]?.find((given) => !names[key].includes(given));
    if (stray !== undefined) throw new CliError(`--${key}: ${unknownName('name', stray, names[key])}`);
  }

  const ticks = ticksToRun(options, run.lastTick - run.simulation.tick, run.simulation.tickRate);
  const progress = await startProgress(ticks, 'ticks');
  const sampling: Sampling = { ticks, every, onTick: (done) => progress.update(done), note };
  try {
    await writeStream(contentOf(run, sampling, format, columns, options), out);
  } finally {
    progress.stop();
  }
}

function contentOf(
  run: Steppable,
  sampling: Sampling,
  format: string,
  columns: readonly TableColumn[],
  options: ExportOptions,
): Iterable<string> | AsyncIterable<Uint8Array> {
  const { measure, species, fields } = options;
  const write = (table: Table): Iterable<string> | AsyncIterable<Uint8Array> =>
    format === 'parquet' ? parquetOf(table) : format === 'csv' ? csvOf(table) : jsonRowsOf(table);
  if (measure) return write(measureTableOf(run, sampling, { measures: [...new Set(measure)], species }));
  const samples = samplesOf(run, sampling, (simulation) => filtersOf(options, namesOf(simulation)));
  if (format === 'mcap') return mcapOf(mcapTicksOf(samples));
  if (format === 'jsonl') return jsonLinesOf(samples);
  const isWanted = ({ name }: TableColumn): boolean =>
    !fields || ['id', ...fields].some((given) => given === name || given === name.split('.')[0]);
  return write(creatureTableOf(samples, columns.filter(isWanted), note));
}

function namesOf({ schema, config }: Simulation): Names {
  const fields = [...schema.fields, ...schema.jsonFields].map(({ name }) => name);
  return {
    fields: [...new Set([...fields, ...fields.map((name) => name.split('.')[0]!)])],
    species: config.vocabulary.species,
  };
}

/**
 * The names and the creatures' columns over the whole run, because plugins and species may come and go in a
 * recording. It refuses a measure that the world never has.
 */
function scanRun(
  { simulation, segments }: Steppable,
  catalog: Catalog,
  measures: readonly string[],
): { names: Names; columns: TableColumn[] } {
  const [fields, species] = [new Set<string>(), new Set<string>()];
  const types = new Map<string, TableColumn['type']>();
  let unknown = measures;
  for (const snapshot of [
    undefined,
    ...segments.filter(({ after }) => after === 'change').map(({ snapshot }) => snapshot),
  ]) {
    const world = snapshot ? Simulation.restore(snapshot, catalog) : simulation;
    const names = namesOf(world);
    for (const name of names.fields) fields.add(name);
    for (const name of names.species) species.add(name);
    for (const { name, type } of [...world.schema.fields, ...world.schema.jsonFields]) {
      // Only text holds a field whose type changes on the way.
      types.set(name, (types.get(name) ?? COLUMN_TYPES[type]) === COLUMN_TYPES[type] ? COLUMN_TYPES[type] : 'text');
    }
    unknown = unknown.filter((measure) => measureError(measure, world));
  }
  if (unknown.length > 0) throw new CliError(`--measure: ${measureError(unknown[0]!, simulation)!.message}`);
  return {
    names: { fields: [...fields], species: [...species] },
    columns: [...types].map(([name, type]) => ({ name, type })),
  };
}

function filtersOf({ fields, species }: ExportOptions, known: Names): Filters {
  return {
    ...(fields && { fields: fields.filter((name) => known.fields.includes(name)) }),
    ...(species && { species: species.filter((name) => known.species.includes(name)) }),
  };
}

function* mcapTicksOf(samples: Iterable<Sample>): Generator<McapTick> {
  let hasWarned = false;
  for (const { simulation, view, isFirst, events } of samples) {
    const { tick, tickRate, creatureCount } = simulation;
    if (creatureCount > MAX_DRAWN && !hasWarned)
      note(`A scene draws at most ${MAX_DRAWN} creatures. /stats counts them all.`);
    hasWarned ||= creatureCount > MAX_DRAWN;
    yield {
      description: descriptionOf(simulation),
      view,
      tick,
      tickRate,
      nanoseconds: nanosecondsAt(tick, tickRate),
      isFirst,
      events,
    };
  }
}
