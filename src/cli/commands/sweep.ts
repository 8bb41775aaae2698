import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { withoutSeries, type Executor, type Outcome, type Run } from '../../sweep/job.ts';
import { ResumeFile } from '../../sweep/resume-file.ts';
import { onThreads } from '../../sweep/thread-pool.ts';
import { throughQueue } from '../../sweep/queue/dispatch.ts';
import { reportOf } from '../../sweep/report/page.ts';
import { Results } from '../../sweep/results.ts';
import { DEFAULTS, GROUPINGS, LIMITS } from '../../sweep/spec.ts';
import { tableFileOf } from '../../text/table.ts';
import { CliError, EXIT, reasonOf } from '../failure.ts';
import { checkWritable, isWrittenThrough, writeStream, writeWhole } from '../loaders/files.ts';
import { loadCode } from '../loaders/plugin-code.ts';
import { loadSweep, type Sweep, type SweepFlags } from '../loaders/sweep-file.ts';
import { choice, pluginOption, readEnvironment, repeated, seconds, untilOption, wholeNumber } from '../options.ts';
import { stopSignal } from '../signals.ts';
import { startProgress } from '../terminal/progress.ts';
import { aligned, counted, note, print } from '../terminal/text.ts';
import { poolOptions, workersOption, type ThreadFlags } from '../pool-options.ts';

/** The CSV and the report have the rest. */
const MAX_SHOWN = { rows: 100, reasons: 5, failures: 5 } as const;

/** Adds `wildtick sweep`. */
export function addSweep(program: Command): void {
  const queue = new Option('--queue <url>', 'hand the runs to the workers of this Redis (or WILDTICK_QUEUE)');
  program
    .command('sweep')
    .description('run a scenario for many values and seeds, and write a row for each run')
    .argument('<scenario>', 'a scenario file, a built-in name, or a sweep file')
    .option('--vary <name=values>', 'such as settings.sleep.threshold=10,50,90 or =10..90:20 (repeatable)', repeated)
    .option(
      '--seeds <n>',
      `how many seeds for each combination (default: ${DEFAULTS.seeds})`,
      wholeNumber(1, LIMITS.runs),
    )
    .option('--seed <n>', "the first seed (default: the scenario's)", wholeNumber())
    .option('--seconds <s>', `simulated seconds in each run (default: ${DEFAULTS.seconds})`, seconds)
    .addOption(new Option('--ticks <n>', 'ticks in each run').argParser(wholeNumber()).conflicts('seconds'))
    .option('--warmup <s>', 'leave the first seconds of each run unmeasured', seconds)
    .addOption(new Option('--warmup-ticks <n>', 'the same in ticks').argParser(wholeNumber()).conflicts('warmup'))
    .addOption(untilOption())
    .option(
      '--measure <name>',
      'a field, report, event or condition, also as final:, min: or max: (repeatable)',
      repeated,
    )
    .option('--where <condition>', 'measure only such creatures, as in species=voltik (repeatable)', repeated)
    .option('--group-by <what>', 'also measure each species or personality apart', choice(GROUPINGS))
    .option('--out <file>', `a row for each run, as CSV or .parquet (default: ${DEFAULTS.out})`)
    .option('--series <file>', 'also write a row for each sample of each run, as CSV or .parquet')
    .option('--every <n>', 'how many ticks lie between two samples (default: a simulated second)', wholeNumber(1))
    .option('--report <file>', 'also write a page of HTML with plots')
    .option('--timeout <s>', `fail a run that spends this long in one tick (default: ${DEFAULTS.timeout})`, seconds)
    .addOption(pluginOption())
    .addOption(workersOption().conflicts('queue'))
    .addOption(queue)
    // Asking for threads here wins over a queue in the environment.
    .hook('preAction', (command) => readEnvironment(command, 'workers' in command.opts() ? [] : [queue]))
    .action(runSweep);
}

/** It lies next to the CSV, or in the working folder if the CSV goes to somewhere like /dev/stdout. */
function openResumeFile(out: string): Promise<ResumeFile> {
  const path = `${isWrittenThrough(out) ? basename(out) : out}.partial`;
  checkWritable(path);
  return ResumeFile.open(path);
}

async function runSweep(argument: string, flags: SweepFlags & ThreadFlags): Promise<void> {
  const { catalog, code } = await loadCode(flags.plugin);
  const sweep = loadSweep(argument, flags, catalog, code);
  const runs = sweep.plan.combinations.flatMap((combination) => combination.runs);
  const resumeFile = await openResumeFile(sweep.out);
  const results = new Results(sweep.plan, (key) => resumeFile.seriesOf(key));
  const { outcomes } = results;
  for (const { key } of runs) if (resumeFile.earlier.has(key)) outcomes.set(key, resumeFile.earlier.get(key)!);
  if (outcomes.size > 0) note(`Resuming: ${outcomes.size} of ${runs.length} runs are in ${resumeFile.path}.`);

  const execute: Executor = flags.queue === undefined ? onThreads(poolOptions(flags)) : throughQueue(flags.queue, note);
  const left = runs.filter(({ key }) => !outcomes.has(key));
  const progress = await startProgress(runs.length, 'runs', outcomes.size);
  const report = ({ key }: Run, outcome: Outcome): void => {
    outcomes.set(key, 'hash' in outcome ? withoutSeries(outcome) : outcome);
    progress.update(outcomes.size);
    try {
      if ('hash' in outcome) resumeFile.add(key, outcome);
    } catch (error) {
      throw new CliError(`Cannot write ${resumeFile.path}: ${reasonOf(error)}.`);
    }
  };
  try {
    if (left.length > 0) await execute(left, report, stopSignal());
  } finally {
    progress.stop();
    if (outcomes.size > 0) await writeStream(tableFileOf(results.runTable(), sweep.out), sweep.out);
    if (outcomes.size > 0 && outcomes.size < runs.length) {
      note(`Stopped after ${outcomes.size} of ${runs.length} runs. The same command resumes.`);
    }
  }
  if (outcomes.size === runs.length) await conclude(sweep, results, resumeFile);
  else process.exitCode = EXIT.interrupted;
}

async function conclude({ name, out, report, series }: Sweep, results: Results, resumeFile: ResumeFile): Promise<void> {
  if (series !== undefined) await writeStream(tableFileOf(results.seriesTable(), series), series);
  if (report !== undefined) writeWhole(report, reportOf(results, name));
  const lines = aligned(results.summary());
  print(...lines.slice(0, 1 + MAX_SHOWN.rows));
  if (lines.length > 1 + MAX_SHOWN.rows) print(`… and ${counted(lines.length - 1 - MAX_SHOWN.rows, 'more row')}`);
  const runs = counted(results.outcomes.size, 'run');
  for (const [reason, count] of results.stops().slice(0, MAX_SHOWN.reasons))
    note(`${count} of ${runs} stopped: ${reason}`);
  note(
    `Wrote ${runs} to ${out}${series === undefined ? '' : `, their series to ${series}`}${report === undefined ? '' : `, and the report to ${report}`}.`,
  );

  const failures = results.failures();
  if (failures.length === 0) return resumeFile.remove();
  failures.slice(0, MAX_SHOWN.failures).forEach((failure) => note(`Failed ${failure}`));
  throw new CliError(`${failures.length} of ${runs} failed. The same command tries those again.`, EXIT.failed);
}
