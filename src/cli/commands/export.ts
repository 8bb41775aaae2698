import { createWriteStream, lstatSync, renameSync, rmSync } from 'node:fs';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import type { Catalog } from '../../core/plugin/catalog.ts';
import type { Filters } from '../../core/read/filters.ts';
import { unknownName } from '../../core/schema/messages.ts';
import { Simulation } from '../../core/simulation.ts';
import { mcapOf, type McapTick } from '../../foxglove/mcap.ts';
import { MAX_DRAWN } from '../../foxglove/scene.ts';
import { nanosecondsAt } from '../../foxglove/shapes.ts';
import { descriptionOf } from '../../host/world/observe.ts';
import { CliError, reasonOf } from '../failure.ts';
import { checkOutputs } from '../loaders/files.ts';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { withinRecording } from '../loaders/recording-file.ts';
import { choice, pluginOption, seconds, wholeNumber } from '../options.ts';
import { DEFAULT_SECONDS, starterOf, ticksToRun, type Steppable } from '../loaders/scenario-or-recording.ts';
import { csvOf, jsonLinesOf, samplesOf, type Sample } from '../samples.ts';
import { startProgress } from '../terminal/progress.ts';
import { note } from '../terminal/text.ts';

const FORMATS = ['mcap', 'csv', 'jsonl'];

interface ExportOptions {
  readonly out?: string;
  readonly format?: string;
  readonly ticks?: number;
  readonly seconds?: number;
  readonly every: number;
  readonly seed?: number;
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
    .description('write a run or a recording as MCAP, CSV or JSON Lines')
    .argument('<source>', 'a recording, a YAML or JSON file, or a built-in name')
    .option('--out <file>', 'where to write (default: standard output)')
    .option('--format <name>', `${FORMATS.join(', ')} (default: by the file's extension)`, choice(FORMATS))
    .addOption(new Option('--ticks <n>', 'how many ticks to write').argParser(wholeNumber()).conflicts('seconds'))
    .option('--seconds <s>', `how many simulated seconds (default: a recording's, or ${DEFAULT_SECONDS})`, seconds)
    .option('--every <n>', 'how many ticks lie between two samples', wholeNumber(1), 6)
    .option('--seed <n>', "instead of the scenario's seed", wholeNumber())
    .option('--fields <names>', 'only these fields, for CSV and JSON Lines', list)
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
  if (format === 'mcap' && options.fields)
    throw new CliError('--fields is for CSV and JSON Lines. Leave it out for MCAP.');
  checkOutputs([out], [name], options);
  const catalog = await loadCatalog(options.plugin);
  const run = (await starterOf(name, catalog, options.seed))();
  const names = withinRecording(name, () => namesIn(run, catalog));
  for (const key of ['fields', 'species'] as const) {
    const stray = options[key]?.find((given) => !names[key].includes(given));
    if (stray !== undefined) throw new CliError(`--${key}: ${unknownName('name', stray, names[key])}`);
  }

  const ticks = ticksToRun(options, run.lastTick - run.simulation.tick, run.simulation.tickRate);
  const progress = await startProgress(ticks, 'ticks');
  const filtersFor = (simulation: Simulation): Filters => filtersOf(options, namesOf(simulation));
  const samples = samplesOf(run, { ticks, every, filtersFor, onTick: (done) => progress.update(done) });
  try {
    if (format === 'mcap') await writeOut(mcapOf(mcapTicksOf(samples)), out);
    else await writeOut(format === 'csv' ? csvOf(samples, columnsOf(names, options)) : jsonLinesOf(samples), out);
  } finally {
    progress.stop();
  }
}

function namesOf({ schema, config }: Simulation): Names {
  const fields = schema.fields.map(({ name }) => name);
  return {
    fields: [...new Set([...fields, ...fields.map((name) => name.split('.')[0]!)])],
    species: config.vocabulary.species,
  };
}

/** Over the whole run, because plugins and species may come and go in a recording. */
function namesIn({ simulation, segments }: Steppable, catalog: Catalog): Names {
  const changes = segments.filter(({ after }) => after === 'change');
  const all = [namesOf(simulation), ...changes.map(({ snapshot }) => namesOf(Simulation.restore(snapshot, catalog)))];
  return {
    fields: [...new Set(all.flatMap(({ fields }) => fields))],
    species: [...new Set(all.flatMap(({ species }) => species))],
  };
}

function filtersOf({ fields, species }: ExportOptions, known: Names): Filters {
  return {
    ...(fields && { fields: fields.filter((name) => known.fields.includes(name)) }),
    ...(species && { species: species.filter((name) => known.species.includes(name)) }),
  };
}

function columnsOf({ fields }: Names, { fields: wanted }: ExportOptions): string[] {
  const isPlugin = (name: string): boolean => fields.some((other) => other.startsWith(`${name}.`));
  const isWanted = (name: string): boolean =>
    !wanted || ['id', ...wanted].some((given) => given === name || given === name.split('.')[0]);
  return fields.filter((name) => !isPlugin(name) && isWanted(name));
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
      view: view,
      tick,
      tickRate,
      nanoseconds: nanosecondsAt(tick, tickRate),
      isFirst,
      events,
    };
  }
}

/** A file appears whole or not at all. A link, a pipe or a device is written through. */
async function writeOut(chunks: Iterable<string> | AsyncIterable<Uint8Array>, path: string | undefined): Promise<void> {
  const isThrough = path === undefined || lstatSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const draft = isThrough ? path : `${path}.${process.pid}.tmp`;
  try {
    await (draft === undefined
      ? pipeline(chunks, process.stdout, { end: false })
      : pipeline(chunks, createWriteStream(draft)));
    if (!isThrough) renameSync(draft!, path);
  } catch (error) {
    if (!isThrough) rmSync(draft!, { force: true });
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (code !== 'EPIPE')
      throw syscall ? new CliError(`Cannot write ${path ?? 'the output'}: ${reasonOf(error)}.`) : error;
  }
}
