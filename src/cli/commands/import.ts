import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { layOver, parseBase } from '../../maps/base.ts';
import { checkImport, DEFAULT_NAMES, importMap, MAP_LIMITS, MapError, yamlOf } from '../../maps/index.ts';
import type { ImportedMap } from '../../maps/index.ts';
import { CliError, reasonOf } from '../failure.ts';
import { checkOutputs, readSource, within, writeWhole } from '../loaders/files.ts';
import { pluginOption, repeated } from '../options.ts';
import { counted, note, oneLine, print } from '../terminal/text.ts';

const CELL_RANGE = { least: 0.1, most: 100 };
/** More kinds of things that were left out are only counted. */
const MAX_LISTED = 40;

interface ImportFlags {
  readonly out?: string;
  readonly cell: number;
  readonly solid?: readonly string[];
  readonly water?: readonly string[];
  readonly base?: string;
  readonly plugin?: readonly string[];
}

function cellWidth(text: string): number {
  const { least, most } = CELL_RANGE;
  if (Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a number from ${least} to ${most}, with a point for decimals.`);
}

/** Adds `wildtick import`. */
export function addImport(program: Command): void {
  const naming = (role: keyof typeof DEFAULT_NAMES): string =>
    `a layer or class that is ${role} (repeatable; default: ${DEFAULT_NAMES[role].join(', ')})`;
  program
    .command('import')
    .description('make a scenario of a Tiled or Moving AI map')
    .argument('<map>', 'a .tmx, .tmj or .map file')
    .option('--out <file>', 'where to write, as YAML or .json (default: standard output)')
    .option('--cell <units>', 'the width of a tile', cellWidth, 1)
    .option('--solid <name>', naming('solid'), repeated)
    .option('--water <name>', naming('water'), repeated)
    .option('--base <file>', 'a scenario with your species, plugins and settings, to which the map is added')
    .addOption(pluginOption())
    .action(importFile);
}

function readMapFile(path: string): Buffer {
  try {
    const found = statSync(path);
    if (!found.isFile()) throw new Error('it is not a file');
    if (found.size > MAP_LIMITS.bytes) throw new Error(`it is over ${MAP_LIMITS.bytes >> 20} MiB`);
    return readFileSync(path);
  } catch (error) {
    throw new MapError(`It cannot be read: ${reasonOf(error)}.`);
  }
}

async function importFile(path: string, flags: ImportFlags): Promise<void> {
  const { out, cell, solid, water } = flags;
  const catalog = await loadCatalog(flags.plugin);
  const source = flags.base === undefined ? undefined : readSource(flags.base);
  const base = source && within(source, (value) => parseBase(value, catalog));
  const species = base?.species ?? Object.keys(catalog.species);
  const inputs = source ? [source.name] : [];
  const readFile = (file: string): Buffer => (inputs.push(file), readMapFile(file));
  let imported: ImportedMap;
  try {
    imported = importMap(path, { cell, solid, water, species, readFile });
    if (base) imported = { ...imported, scenario: layOver(base, imported.scenario) };
    checkOutputs([out], inputs, flags);
    checkImport(imported, catalog);
  } catch (error) {
    throw error instanceof MapError ? new CliError(`${path}: ${error.message}`) : error;
  }
  const { scenario } = imported;
  const isJson = extname(out ?? '').toLowerCase() === '.json';
  const text = isJson ? `${JSON.stringify(scenario, null, 2)}\n` : yamlOf(scenario);
  if (out === undefined) process.stdout.write(text);
  else writeWhole(out, text);
  for (const line of summaryOf(imported)) (out === undefined ? note : print)(oneLine(line));
}

function summaryOf({ rows, entries, leftOut }: ImportedMap): string[] {
  const cells = (sign: string): number => rows.reduce((sum, row) => sum + row.split(sign).length - 1, 0);
  const counts = Object.entries({
    'solid tile': cells('#'),
    'water tile': cells('~'),
    'wall or water shape': entries.walls.length,
    obstacle: entries.obstacles.length,
    pond: entries.ponds.length,
    ceiling: entries.ceilings.length,
    door: entries.things.length,
    creature: entries.creatures.reduce((sum, { value }) => sum + Number(value.count ?? 1), 0),
  }).filter(([, count]) => count > 0);
  const taken = counts.map(([noun, count]) => counted(count, noun)).join(', ');
  const omitted = [...leftOut].map(([what, count]) => `Left out: ${what}${count > 1 ? ` (${count})` : ''}.`);
  return [
    `Took a map of ${rows[0]!.length} × ${rows.length} tiles${taken && `, with ${taken}`}.`,
    ...omitted.slice(0, MAX_LISTED),
    ...(omitted.length > MAX_LISTED ? [`Left out: ${omitted.length - MAX_LISTED} more kinds.`] : []),
    ...(taken === '' && omitted.length > 0 ? ['Nothing is solid. Name layers or classes with --solid.'] : []),
  ];
}
