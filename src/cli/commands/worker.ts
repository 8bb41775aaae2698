import type { Command } from 'commander';
import { work } from '../../sweep/queue/worker.ts';
import { CliError } from '../failure.ts';
import { loadCode } from '../loaders/plugin-code.ts';
import { pluginOption, readEnvironment, wholeNumber } from '../options.ts';
import { stopSignal } from '../signals.ts';
import { oneLine, print } from '../terminal/text.ts';
import { poolOptions, workersOption, type ThreadFlags } from '../pool-options.ts';

interface WorkerFlags extends ThreadFlags {
  readonly lock: number;
}

/** Adds `wildtick worker`. */
export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('do the runs of queued sweeps, until stopped')
    .option('--queue <url>', 'the Redis to take runs from, such as redis://localhost:6379')
    .addOption(workersOption())
    .addOption(pluginOption())
    .option('--lock <s>', 'seconds of silence after which its runs go to another worker', wholeNumber(1, 3600), 10)
    .addHelpText('after', '\nEach option can also be set in the environment, as in WILDTICK_QUEUE.')
    .hook('preAction', (command) => readEnvironment(command))
    .action(runWorker);
}

async function runWorker(flags: WorkerFlags): Promise<void> {
  const { queue: url, lock } = flags;
  if (url === undefined) throw new CliError('Give --queue redis://HOST:PORT, or set WILDTICK_QUEUE.');
  const { code } = await loadCode(flags.plugin);
  await work({ ...poolOptions(flags), url, code, lock, note: (message) => print(oneLine(message)) }, stopSignal());
}
