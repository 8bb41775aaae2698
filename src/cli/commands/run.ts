import { Option, type Command } from 'commander';
import type { Reports } from '../../core/runtime/reports.ts';
import type { Simulation } from '../../core/simulation.ts';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { stopCheckOf } from '../../sweep/world-probe.ts';
import { checkOutputs, writeWhole } from '../loaders/files.ts';
import { loadScenario, worldOf } from '../loaders/scenario-file.ts';
import { pluginOption, seconds, setOption, untilOption, wholeNumber } from '../options.ts';
import { startProgress } from '../terminal/progress.ts';
import { aligned, print } from '../terminal/text.ts';

interface RunOptions {
  readonly ticks?: number;
  readonly seconds: number;
  readonly seed?: number;
  readonly plugin?: readonly string[];
  readonly set?: readonly string[];
  readonly until?: readonly string[];
  readonly record?: string;
  readonly json?: boolean;
}

/** Looking at the clock after every tick would slow a small world down. */
const CREATURE_TICKS_PER_UPDATE = 100_000;

/** Adds `wildtick run`. */
export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a scenario without a server, and print a summary')
    .argument('<scenario>', 'a YAML or JSON file, or a built-in name')
    .addOption(new Option('--ticks <n>', 'how many ticks to run').argParser(wholeNumber()).conflicts('seconds'))
    .option('--seconds <s>', 'how many simulated seconds to run', seconds, 60)
    .option('--seed <n>', "instead of the scenario's seed", wholeNumber())
    .addOption(setOption())
    .addOption(untilOption())
    .addOption(pluginOption())
    .option('--record <file>', 'write a recording, for replay, diff, export or serve')
    .option('--json', 'print the summary as JSON')
    .action(run);
}

async function run(name: string, options: RunOptions): Promise<void> {
  const catalog = await loadCatalog(options.plugin);
  const source = loadScenario(name, catalog);
  const world = worldOf(source, options, catalog);
  const { record } = options;
  checkOutputs([record], [source.name], options);
  const recorder = record === undefined ? undefined : new (await import('../../history/recorder.ts')).Recorder(world);
  const counts = new Map<string, number>();
  let stopped: string | undefined;
  world.on('*', ({ type, reason }) => {
    counts.set(type, (counts.get(type) ?? 0) + 1);
    if (type === 'world.stopped') stopped ??= String(reason);
  });
  const metCondition = stopCheckOf(options.until ?? [], world);

  await runTo(world, options.ticks ?? Math.round(options.seconds * world.tickRate), () => {
    (recorder ?? world).advance();
    return (stopped ??= metCondition()) === undefined;
  });
  if (recorder) writeWhole(record!, await recorder.finish());

  const { tick, time, seed, creatureCount, plugins } = world;
  const events = [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
  const reports = world.report();
  const summary = { tick, time, seed, hash: world.hash(), creatureCount, plugins, events: Object.fromEntries(events) };
  if (options.json)
    return print(JSON.stringify({ ...summary, ...(Object.keys(reports).length > 0 && { reports }), stopped }));
  print(
    ...aligned([
      ['tick', `${tick}`],
      ['time', `${Number(time.toFixed(3))} s`],
      ...(stopped === undefined ? [] : [['stopped', stopped]]),
      ['seed', `${seed}`],
      ['hash', summary.hash],
      ['creatures', `${creatureCount}`],
      ['plugins', plugins.join(', ')],
      ...section('events', events),
      ...section('reports', entriesOf(reports)),
    ]),
  );
}

function entriesOf(reports: Reports): [string, unknown][] {
  return Object.entries(reports).flatMap(([plugin, values]) =>
    Object.entries(values).map(([key, value]): [string, unknown] => [`${plugin}.${key}`, value]),
  );
}

/** The rows of the summary for a list of named values. */
function section(title: string, entries: readonly (readonly [string, unknown])[]): string[][] {
  return aligned(entries.map(([name, value]) => [name, String(value)])).map((line, n) => [n === 0 ? title : '', line]);
}

/** `advance` does one tick, and tells whether to go on. */
async function runTo(world: Simulation, lastTick: number, advance: () => boolean): Promise<void> {
  const progress = await startProgress(lastTick, 'ticks');
  try {
    while (world.tick < lastTick) {
      const stride = Math.ceil(CREATURE_TICKS_PER_UPDATE / (world.creatureCount + 100));
      for (let left = Math.min(stride, lastTick - world.tick); left > 0; left--) if (!advance()) return;
      progress.update(world.tick);
    }
  } finally {
    progress.stop();
  }
}
