import { Option, type Command } from 'commander';
import { Simulation } from '../core/simulation.ts';
import { within } from './files.ts';
import { pluginOption, seconds, wholeNumber } from './options.ts';
import { loadCatalog } from './plugin-files.ts';
import { startProgress } from './progress.ts';
import { loadScenario, scenarioOf } from './scenario-file.ts';
import { aligned, print } from './terminal.ts';

interface RunOptions {
  readonly ticks?: number;
  readonly seconds: number;
  readonly seed?: number;
  readonly plugin?: readonly string[];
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
    .addOption(pluginOption())
    .option('--json', 'print the summary as JSON')
    .action(run);
}

async function run(name: string, options: RunOptions): Promise<void> {
  const catalog = await loadCatalog(options.plugin);
  const source = loadScenario(name, catalog);
  const world = within(source, () => Simulation.create(scenarioOf(source, options.seed), catalog));
  const counts = new Map<string, number>();
  world.on('*', ({ type }) => counts.set(type, (counts.get(type) ?? 0) + 1));

  await runTo(world, options.ticks ?? Math.round(options.seconds * world.tickRate));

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

async function runTo(world: Simulation, lastTick: number): Promise<void> {
  const progress = await startProgress(lastTick, 'ticks');
  try {
    while (world.tick < lastTick) {
      const stride = Math.ceil(CREATURE_TICKS_PER_LOOK / (world.creatureCount + 100));
      world.step(Math.min(stride, lastTick - world.tick));
      progress.update(world.tick);
    }
  } finally {
    progress.stop();
  }
}
