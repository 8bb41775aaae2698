import { Option, type Command } from 'commander';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { parseScenario } from '../../core/scenario/parse.ts';
import { Simulation } from '../../core/simulation.ts';
import { parameterInFlag } from '../../sweep/parameters.ts';
import { applyOverrides, type Override } from '../../sweep/overrides.ts';
import { CliError } from '../failure.ts';
import { checkOutputs, within, writeWhole, type InputDocument } from '../loaders/files.ts';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { loadScenario, scenarioOf } from '../loaders/scenario-file.ts';
import { pluginOption, repeated, seconds, wholeNumber } from '../options.ts';
import { startProgress } from '../terminal/progress.ts';
import { aligned, print } from '../terminal/text.ts';

interface RunOptions {
  readonly ticks?: number;
  readonly seconds: number;
  readonly seed?: number;
  readonly plugin?: readonly string[];
  readonly set?: readonly string[];
  readonly record?: string;
  readonly json?: boolean;
}

/** Looking at the clock after every tick would slow a small world down. */
const CREATURE_TICKS_PER_LOOK = 100_000;

/** Adds `wildtick run`. */
export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a scenario without a server, and print a summary')
    .argument('<scenario>', 'a YAML or JSON file, or a built-in name')
    .addOption(new Option('--ticks <n>', 'how many ticks to run').argParser(wholeNumber()).conflicts('seconds'))
    .option('--seconds <s>', 'how many simulated seconds to run', seconds, 60)
    .option('--seed <n>', "instead of the scenario's seed", wholeNumber())
    .option('--set <name=value>', 'change a value, as in settings.sleep.threshold=50 (repeatable)', repeated)
    .addOption(pluginOption())
    .option('--record <file>', 'write a recording, for replay, diff, export or serve')
    .option('--json', 'print the summary as JSON')
    .action(run);
}

function overrideOf(text: string): Override {
  const { name, values } = parameterInFlag(text);
  if (values.length === 1) return [name, values[0]];
  throw new CliError(`--set ${name} takes one value, whose decimals have a point. For several, use wildtick sweep.`);
}

function createWorld(source: InputDocument, { seed, set }: RunOptions, catalog: Catalog): Simulation {
  const scenario = scenarioOf(source, seed);
  if (!set) return within(source, () => Simulation.create(scenario, catalog));
  const base = within(source, () => parseScenario(scenario, catalog));
  return Simulation.create(applyOverrides(base, set.map(overrideOf)).given, catalog);
}

async function run(name: string, options: RunOptions): Promise<void> {
  const catalog = await loadCatalog(options.plugin);
  const source = loadScenario(name, catalog);
  const world = createWorld(source, options, catalog);
  const { record } = options;
  checkOutputs([record], [source.name], options);
  const recorder = record === undefined ? undefined : new (await import('../../history/recorder.ts')).Recorder(world);
  const counts = new Map<string, number>();
  world.on('*', ({ type }) => counts.set(type, (counts.get(type) ?? 0) + 1));

  await runTo(world, options.ticks ?? Math.round(options.seconds * world.tickRate), recorder ?? world);
  if (recorder) writeWhole(record!, await recorder.finish());

  const { tick, time, seed, creatureCount, plugins } = world;
  const events = [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
  const summary = { tick, time, seed, hash: world.hash(), creatureCount, plugins, events: Object.fromEntries(events) };
  if (options.json) return print(JSON.stringify(summary));
  print(
    ...aligned([
      ['tick', `${tick}`],
      ['time', `${Number(time.toFixed(3))} s`],
      ['seed', `${seed}`],
      ['hash', summary.hash],
      ['creatures', `${creatureCount}`],
      ['plugins', plugins.join(', ')],
      ...aligned(events.map(([type, count]) => [type, `${count}`])).map((line, n) => [n === 0 ? 'events' : '', line]),
    ]),
  );
}

async function runTo(world: Simulation, lastTick: number, driver: { advance(): void }): Promise<void> {
  const progress = await startProgress(lastTick, 'ticks');
  try {
    while (world.tick < lastTick) {
      const stride = Math.ceil(CREATURE_TICKS_PER_LOOK / (world.creatureCount + 100));
      for (let left = Math.min(stride, lastTick - world.tick); left > 0; left--) driver.advance();
      progress.update(world.tick);
    }
  } finally {
    progress.stop();
  }
}
