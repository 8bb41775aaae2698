import { Option, type Command } from 'commander';
import { differenceNow, divergenceOf, traceTick, type Difference, type TickTrace } from '../../testing/difference.ts';
import { CliError, EXIT } from '../failure.ts';
import { loadCatalog } from '../../loader/plugin-files.ts';
import { pluginOption, seconds, wholeNumber } from '../options.ts';
import { DEFAULT_SECONDS, loadRun, ticksToRun, type Steppable } from '../loaders/scenario-or-recording.ts';
import { startProgress } from '../terminal/progress.ts';
import { oneLine, print } from '../terminal/text.ts';

interface DiffOptions {
  readonly ticks?: number;
  readonly seconds?: number;
  readonly seed?: number;
  readonly plugin?: readonly string[];
  readonly json?: boolean;
}

/** Adds `wildtick diff`. */
export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('run two scenarios or recordings side by side, and name the first value that differs')
    .argument('<a>', 'a recording, a YAML or JSON file, or a built-in name')
    .argument('<b>', 'another')
    .addOption(new Option('--ticks <n>', 'how many ticks to compare').argParser(wholeNumber()).conflicts('seconds'))
    .option('--seconds <s>', `how many simulated seconds (default: a recording's, or ${DEFAULT_SECONDS})`, seconds)
    .option('--seed <n>', "instead of the scenarios' seeds", wholeNumber())
    .addOption(pluginOption())
    .option('--json', 'print the outcome as JSON')
    .action(diff);
}

async function diff(nameA: string, nameB: string, options: DiffOptions): Promise<void> {
  const catalog = await loadCatalog(options.plugin);
  const starters = [await loadRun(nameA, catalog, options), await loadRun(nameB, catalog, options)];
  const [a, b] = starters.map((start) => start()) as [Steppable, Steppable];
  const first = Math.max(a.simulation.tick, b.simulation.tick);
  const end = Math.min(a.lastTick, b.lastTick);
  if (end < first) throw new CliError(`They share no tick: one ends at ${end}, and the other starts at ${first}.`);
  const last = first + ticksToRun(options, end - first, a.simulation.tickRate);

  const found = await compare(runTo(a, first), runTo(b, first), last);
  if (!found) {
    const same = `No difference from tick ${first} to tick ${last}.`;
    return print(options.json ? JSON.stringify({ same: true, tick: last }) : same);
  }
  // Telling the plugins' turns apart takes copies of both worlds, so that is done afresh for the one tick alone.
  const traces = found.isInStep
    ? starters.map((start) => traceNextTick(runTo(start(), found.difference.tick - 1)))
    : [];
  const difference = (traces[0] && divergenceOf(traces[0], traces[1]!)) ?? found.difference;
  print(options.json ? JSON.stringify({ same: false, ...difference }) : oneLine(difference.message));
  process.exitCode = EXIT.failed;
}

async function compare(
  a: Steppable,
  b: Steppable,
  last: number,
): Promise<{ difference: Difference; isInStep: boolean } | undefined> {
  const first = a.simulation.tick;
  const progress = await startProgress(last - first, 'ticks');
  try {
    for (let tick = first; ; tick++) {
      const arrived = tick === first ? undefined : differenceNow(a.simulation, b.simulation);
      if (arrived) return { difference: arrived, isInStep: true };
      for (const run of [a, b]) run.finishTick();
      const canDiffer = tick === first || Math.min(a.lastTick, b.lastTick) < Infinity;
      const difference = canDiffer ? differenceNow(a.simulation, b.simulation) : undefined;
      if (difference) return { difference, isInStep: false };
      if (tick === last) return undefined;
      for (const run of [a, b]) run.advance();
      progress.update(tick - first);
    }
  } finally {
    progress.stop();
  }
}

function runTo(run: Steppable, tick: number): Steppable {
  while (run.simulation.tick < tick) run.advance();
  return run;
}

function traceNextTick(run: Steppable): TickTrace {
  run.finishTick();
  return traceTick(run.simulation, (afterTurn) => run.advance(afterTurn));
}
